// A debrief's charts: force and speed over time, with the errors marked, and depth along the cut.
import uPlot from "uplot";
import { axis, canvasFont, drawLimits, makeChart, rangeWith } from "./chart.js";
import { all, colour, fillKey, numbers, rounded } from "./markup.js";

/** @typedef {{time: number, began: number, ended: number}} Moment */

/** @type {Record<string, {across: string, acrossUnit: string, up: string, unit: string}>} */
const KINDS = {
  force: { across: "Time", acrossUnit: "s", up: "Force", unit: "N" },
  speed: { across: "Time", acrossUnit: "s", up: "Speed", unit: "mm/s" },
  depth: { across: "Distance", acrossUnit: "mm", up: "Depth", unit: "mm" },
};
const PIN_RADIUS = 8;

/** @param {uPlot} plot @param {Moment[]} moments */
function drawMoments(plot, moments) {
  const { ctx, bbox } = plot;
  const pixel = uPlot.pxRatio;
  /** @param {number} time */
  const place = (time) => Math.min(Math.max(plot.valToPos(time, "x", true), bbox.left), bbox.left + bbox.width);
  const pinY = bbox.top - (PIN_RADIUS + 2) * pixel;
  let clearFrom = -Infinity;
  ctx.save();
  ctx.font = canvasFont(10, "bold");
  ctx.textAlign = "center";
  ctx.textBaseline = "middle";
  moments.forEach(({ time, began, ended }, index) => {
    ctx.fillStyle = colour("fail");
    ctx.globalAlpha = 0.09;
    ctx.fillRect(place(began), bbox.top, place(ended) - place(began), bbox.height);
    const x = place(time);
    if (x !== plot.valToPos(time, "x", true)) return;
    ctx.globalAlpha = 0.45;
    ctx.fillRect(x - pixel / 2, bbox.top, pixel, bbox.height);
    // A number steps aside for the one before, but not so far that it seems to mark something else.
    const pinX = Math.max(x, clearFrom);
    if (pinX - x > 4 * PIN_RADIUS * pixel || pinX > ctx.canvas.width - PIN_RADIUS * pixel) return;
    clearFrom = pinX + (2 * PIN_RADIUS + 1) * pixel;
    ctx.globalAlpha = 1;
    ctx.beginPath();
    ctx.arc(pinX, pinY, PIN_RADIUS * pixel, 0, 2 * Math.PI);
    ctx.fill();
    ctx.fillStyle = "white";
    ctx.fillText(String(index + 1), pinX, pinY + pixel / 2);
  });
  ctx.restore();
}

/** @param {HTMLElement} element @param {boolean} isDepth @param {boolean} hasSeveral Instruments, to tell apart. */
function readSeries({ dataset }, isDepth, hasSeveral) {
  const own = colour(`colour-${dataset.colour}`);
  const isReference = "reference" in dataset;
  return {
    name: isReference && !isDepth ? `${dataset.series} (reference)` : (dataset.series ?? ""),
    stroke: !isReference ? own : hasSeveral ? `${own}55` : colour("reference"),
    isReference,
    table: /** @type {uPlot.AlignedData} */ ([numbers(dataset.x), numbers(dataset.y)]),
  };
}

/** The series' value at that index, or at the nearest before it where it has a point. */
function valueNear(/** @type {ArrayLike<number | null | undefined>} */ values, /** @type {number} */ index) {
  const hasMore = Array.prototype.some.call(values, (value, at) => at >= index && value !== undefined);
  while (hasMore && index > 0 && values[index] === undefined) index--;
  return values[index];
}

/** @param {HTMLElement} holder @param {Moment[]} moments @param {[number, number]} times */
function drawTrace(holder, moments, times) {
  const kind = KINDS[holder.dataset.trace ?? ""];
  const isDepth = kind === KINDS.depth;
  const hasSeveral = all(holder, "[data-reference]").length > 1;
  const series = all(holder, "[data-series]").map((element) => readSeries(element, isDepth, hasSeveral));
  const limits = all(holder, "[data-limit]").map(({ dataset }) => ({
    value: Number(dataset.limit),
    label: dataset.label ?? "",
  }));
  /** @type {Omit<uPlot.Options, "width">} */
  const options = {
    height: isDepth ? 190 : 210,
    padding: [isDepth || moments.length === 0 ? 10 : 2 * PIN_RADIUS + 4, 12, 0, 0],
    scales: {
      x: isDepth ? { time: false } : { time: false, min: times[0], max: times[1] },
      y: { range: rangeWith(limits, true), dir: isDepth ? -1 : 1 },
    },
    axes: [{ ...axis(`${kind.across} (${kind.acrossUnit})`), size: 24 }, axis(`${kind.up} (${kind.unit})`)],
    cursor: { y: false, points: { show: false }, sync: isDepth ? undefined : { key: "time" } },
    series: [
      {},
      ...series.map(({ stroke, isReference }) => ({
        stroke,
        width: 1.25,
        fill: isDepth && !isReference ? `${stroke}18` : undefined,
        points: { show: false },
      })),
    ],
    hooks: { draw: [(plot) => drawLimits(plot, limits, colour("fail"))] },
  };
  if (!isDepth) options.hooks?.draw?.unshift((plot) => drawMoments(plot, moments));
  makeChart(holder, options, uPlot.join(series.map(({ table }) => table)), ({ data }, index) => {
    const values = series.flatMap(({ name }, at) => {
      const value = valueNear(data[at + 1], index);
      return typeof value === "number" ? [`${name}: ${rounded(value)} ${kind.unit}`] : [];
    });
    return [`${rounded(data[0][index])} ${kind.acrossUnit}`, ...values].join(" · ");
  });
  const key = Object.assign(document.createElement("ul"), { className: "key" });
  fillKey(key, [...series].sort((a, b) => Number(a.isReference) - Number(b.isReference)));
  holder.after(key);
}

export function drawTraces() {
  const moments = all(document, ".moments tr").map(({ dataset }) => ({
    time: Number(dataset.time),
    began: Number(dataset.began),
    ended: Number(dataset.ended),
  }));
  const ends = all(document, "#timelines [data-series]").map(({ dataset }) => numbers(dataset.x).at(-1) ?? 0);
  for (const holder of all(document, "[data-trace]")) drawTrace(holder, moments, [0, Math.max(0.01, ...ends)]);
}
