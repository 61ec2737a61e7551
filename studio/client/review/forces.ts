// The force on each instrument, plotted over the same steps as the timeline so that one cursor serves both.
import uPlot from "uplot";
import type { Reviewed } from "../protocol";
import type { Session } from "../session/session";
import { element, fill, show } from "../widgets/dom";
import { figures, roundedUp } from "../widgets/words";

const COLOURS = ["#5fd0c5", "#f2b35c", "#b79cf2", "#7fb7f7", "#f08fb4", "#b5d56a"];
const AXIS = {
  stroke: "#8b9ba6", font: "11px Arial, sans-serif", gap: 7,
  ticks: { show: false }, grid: { stroke: "#ffffff0f", width: 1 },
};
/** In pixels: what the style sheet leaves for the axes, beside and under the timeline's track. */
const [GUTTER, FOOT] = [52, 22];

type Trace = Reviewed["forces"][number];

/** The steps at which the wall clock showed round times. Pauses and slow motion space them unevenly. */
function ticksOf(traces: Trace[], leastSteps: number): Map<number, string> {
  const samples = traces.flatMap(({ step, time }) => step.map((at, i) => [at, time[i]])).sort(([a], [b]) => a - b);
  const [[firstStep, start], [lastStep, end]] = [samples.at(0) ?? [0, 0], samples.at(-1) ?? [0, 0]];
  const spacing = roundedUp(((end - start) * leastSteps) / Math.max(lastStep - firstStep, 1));
  const ticks = new Map<number, string>();
  let last = -Infinity;
  for (let count = 1; count * spacing <= end; count++) {
    const after = samples.findIndex(([, time]) => time >= count * spacing);
    if (after < 1) continue;
    const [[stepA, timeA], [stepB, timeB]] = [samples[after - 1], samples[after]];
    const step = stepA + ((stepB - stepA) * (count * spacing - timeA)) / (timeB - timeA);
    if (step - last >= leastSteps / 2) ticks.set((last = step), `${figures(count * spacing)} s`);
  }
  return ticks;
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

function plot(lines: ReturnType<typeof linesOf>, { first_step, steps, forces }: Reviewed, holder: HTMLElement): uPlot {
  const stepsPerPixel = (steps - first_step) / holder.clientWidth;
  const ticks = ticksOf(forces, 80 * stepsPerPixel);
  const splits = [...ticks.keys()].filter((step) => step < steps - 16 * stepsPerPixel);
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
      { ...AXIS, size: FOOT, splits, values: splits.map((step) => ticks.get(step) ?? "") },
      { ...AXIS, size: GUTTER, space: 24, values: (_, levels) => levels.map((force) => `${figures(force)} N`) },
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
      const entry = element("span", isSecond ? "second" : "", trace.name, isSecond && " (right)");
      entry.style.setProperty("--colour", colour);
      return entry;
    }));
  };
  session.reviewed.listen(draw);
  new ResizeObserver(draw).observe(chart);
  return { chart, key };
}
