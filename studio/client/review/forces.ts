// The force on each instrument, plotted over the same steps as the timeline so that one cursor serves both.
import uPlot from "uplot";
import type { Reviewed } from "../protocol";
import type { Session } from "../session/session";
import { element, fill, show } from "../widgets/dom";
import { figures } from "../widgets/words";

const COLOURS = ["#5fd0c5", "#f2b35c", "#b79cf2", "#7fb7f7", "#f08fb4", "#b5d56a"];
const AXIS = { stroke: "#8b9ba6", font: "11px system-ui, sans-serif", ticks: { show: false } };
/** In pixels: what the style sheet leaves for the axes, beside and under the timeline's track. */
const [GUTTER, FOOT] = [52, 22];

type Trace = Reviewed["forces"][number];

/** The wall clock's time at a step. Pauses and slow motion make it uneven. */
function timeAt({ step: steps, time }: Trace, step: number): number {
  const after = steps.findIndex((other) => other >= step);
  if (after <= 0) return (after === 0 ? time[0] : time.at(-1)) ?? 0;
  const part = (step - steps[after - 1]) / (steps[after] - steps[after - 1]);
  return time[after - 1] + part * (time[after] - time[after - 1]);
}

function linesOf(recordings: Reviewed[]) {
  const names = [...new Set(recordings.flatMap(({ forces }) => forces.map(({ name }) => name)))];
  return recordings.flatMap(({ forces, first_step }, pane) => forces.map((trace) => ({
    trace,
    steps: trace.step.map((step) => step - first_step + recordings[0].first_step),
    colour: COLOURS[names.indexOf(trace.name) % COLOURS.length],
    isSecond: pane > 0,
  }))).filter(({ steps }) => steps.length > 0);
}

function plot(lines: ReturnType<typeof linesOf>, { first_step, steps }: Reviewed, holder: HTMLElement): uPlot {
  const clock = lines.filter(({ isSecond }) => !isSecond).sort((a, b) => b.steps.length - a.steps.length).at(0)?.trace;
  const times = (_: uPlot, splits: number[]) => splits
    .map((step) => (clock ? `${timeAt(clock, step).toFixed(1)} s` : ""))
    .map((text, i, all) => (text === all[i - 1] ? "" : text));
  return new uPlot({
    width: holder.clientWidth,
    height: holder.clientHeight,
    padding: [6, 0, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: { time: false, range: [first_step, Math.max(steps, first_step + 1)] },
      y: { range: (_, __, most) => [0, Math.max(1.1 * most, 0.05)] },
    },
    axes: [
      { ...AXIS, size: FOOT, gap: -4, space: 100, grid: { show: false }, values: times },
      { ...AXIS, size: GUTTER, gap: -2, space: 24, grid: { stroke: "#ffffff12", width: 1 },
        values: (_, splits) => splits.map((force) => `${figures(force)} N`) },
    ],
    series: [{}, ...lines.map(({ colour, isSecond }) => ({
      stroke: colour, width: 1.5, spanGaps: true, points: { show: false },
      ...(isSecond ? { dash: [4, 4] } : { fill: `${colour}1f` }),
    }))],
  }, uPlot.join(lines.map((line) => [line.steps, line.trace.force])), holder);
}

export function forcePlot(session: Session): { chart: HTMLElement; key: HTMLElement } {
  const [chart, key] = [element("div", "forces"), element("div", "key")];
  let drawn: uPlot | null = null;
  const draw = () => {
    const lines = linesOf(session.reviewed.now);
    show(chart, lines.length > 0);
    drawn?.destroy();
    drawn = lines.length > 0 && chart.clientWidth > 0 ? plot(lines, session.reviewed.now[0], chart) : null;
    fill(key, ...lines.map(({ trace, colour, isSecond }) => {
      const entry = element("span", isSecond ? "second" : "", trace.name);
      entry.style.setProperty("--colour", colour);
      return entry;
    }));
  };
  session.reviewed.listen(draw);
  new ResizeObserver(draw).observe(chart);
  return { chart, key };
}
