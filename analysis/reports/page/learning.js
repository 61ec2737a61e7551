// A cohort's charts: the grade, a metric and LC-CUSUM by attempt, with a line for each trainee.
import { axis, drawLimits, makeChart, rangeWith } from "./chart.js";
import { all, colour, fillKey, numbers, rounded } from "./markup.js";

/** @import uPlot from "uplot" */
/** @import { Limit } from "./chart.js" */
/** @import { Values } from "./markup.js" */
/** @typedef {{name: string, stroke: string, width: number, isFaint: boolean, trainee: number}} Line */
/** @typedef {{label: string, values: Values, limits: Limit[], range?: uPlot.Scale.Range}} Curves */

// More trainees than there are colours are all drawn alike, under their median.
const COLOURS = 8;
const MEDIAN = -1;

/** Later lines are drawn over earlier ones. @param {string[]} names @param {number} picked An index, or -1. */
function chooseLines(names, picked) {
  const isCrowd = names.length > COLOURS;
  /** @type {Line[]} */
  const lines = names.map((name, trainee) => {
    const isFaint = trainee !== picked && (isCrowd || picked >= 0);
    const stroke = colour(isFaint ? "faint" : `colour-${isCrowd ? 1 : trainee}`);
    return { name, stroke, width: isFaint ? 1 : 2, isFaint, trainee };
  });
  if (isCrowd) lines.push({ name: "Median", stroke: colour("colour-0"), width: 2.5, isFaint: false, trainee: MEDIAN });
  return lines.sort((a, b) => Number(b.isFaint) - Number(a.isFaint));
}

/** @param {Values} values */
function median(values) {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  return sorted.length === 0 ? null : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {HTMLElement} holder @param {Curves} curves @param {Line[]} lines @param {number[]} counts */
function drawCurves(holder, { label, values, limits, range }, lines, counts) {
  const attempts = Array.from({ length: Math.max(...counts) }, (_, index) => index + 1);
  let next = 0;
  const rows = counts.map((count) => attempts.map((attempt) => (attempt <= count ? values[next++] : null)));
  const medians = attempts.map((_, index) => median(rows.map((row) => row[index])));
  let pointedAt = 0;
  /** @type {Omit<uPlot.Options, "width">} */
  const options = {
    height: 250,
    padding: [12, 12, 0, 0],
    scales: {
      x: { time: false, range: [0.6, attempts.length + 0.4] },
      y: { range: range ?? rangeWith(limits, false) },
    },
    axes: [{ ...axis("Attempt"), size: 24, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 1e4] }, axis(label)],
    cursor: { x: false, y: false, drag: { x: false }, focus: { prox: 20 }, points: { one: true } },
    focus: { alpha: 1 },
    series: [
      {},
      ...lines.map(({ stroke, width, isFaint, trainee }) => {
        const show = (!isFaint && attempts.length <= 40) || counts[trainee] === 1;
        return { stroke, width, points: { show, size: 6, fill: stroke } };
      }),
    ],
    hooks: {
      draw: [(plot) => drawLimits(plot, limits, colour("ink"))],
      setSeries: [(_, series) => (pointedAt = series ?? 0)],
    },
  };
  const columns = lines.map(({ trainee }) => (trainee === MEDIAN ? medians : rows[trainee]));
  return makeChart(holder, options, [attempts, ...columns], (_, index) => {
    const value = columns[pointedAt - 1]?.[index];
    return typeof value === "number" ? `${lines[pointedAt - 1].name}, attempt ${index + 1}: ${rounded(value)}` : "";
  });
}

/** @param {HTMLElement} holder @param {HTMLOptionElement | undefined} metric @returns {Curves} */
function readCurves(holder, metric) {
  const kind = holder.dataset.curves;
  const { min, max, y, unit } = (kind === "metric" && metric ? metric : holder).dataset;
  /** @param {string | undefined} value @param {string} words @returns {Limit[]} */
  const limit = (value, words) =>
    value ? [{ value: Number(value), label: `${words} ${rounded(Number(value))} ${unit ?? ""}` }] : [];
  const values = numbers(y);
  if (kind === "grade") return { label: "Grade", values, limits: limit(min, "Pass mark"), range: [-3, 103] };
  if (kind === "cusum") return { label: "Sum", values, limits: limit(min, "Signals at") };
  const label = unit ? `${metric?.text} (${unit})` : `${metric?.text}`;
  return { label, values, limits: [...limit(min, "At least"), ...limit(max, "At most")] };
}

/** @param {HTMLElement} section */
export function drawLearningCurves(section) {
  const [trainees, metrics] = section.querySelectorAll("select");
  const choices = [...trainees.options].slice(1);
  const counts = choices.map(({ dataset }) => Number(dataset.attempts));
  const names = choices.map(({ text }) => text);
  /** @type {uPlot[]} */
  let plots = [];
  const draw = () => {
    const lines = chooseLines(names, trainees.selectedIndex - 1);
    const others = lines.find(({ isFaint }) => isFaint);
    const named = lines.filter(({ isFaint }) => !isFaint);
    fillKey(all(section, ".key")[0], others ? [...named, { ...others, name: "Each trainee" }] : named);
    const earlier = plots;
    plots = all(section, "[data-curves]").map((holder) =>
      drawCurves(holder, readCurves(holder, metrics?.selectedOptions[0]), lines, counts),
    );
    for (const plot of earlier) plot.destroy();
  };
  section.addEventListener("change", draw);
  draw();
}
