// What every chart shares: its axes, its limits, a readout under the pointer, and following the page's width.
import uPlot from "uplot";
import { colour, rounded } from "./markup.js";

/** @typedef {{value: number, label: string}} Limit */

const FONT = getComputedStyle(document.body).fontFamily;

/** @param {number} size In CSS pixels. @param {string} weight */
export function canvasFont(size, weight = "normal") {
  return `${weight} ${size * uPlot.pxRatio}px ${FONT}`;
}

/** @param {string} label @returns {uPlot.Axis} */
export function axis(label) {
  const font = `12px ${FONT}`;
  return {
    label,
    font,
    labelFont: font,
    labelSize: 18,
    stroke: colour("muted"),
    grid: { stroke: colour("grid"), width: 1 },
    ticks: { show: false },
    values: (_, splits) => splits.map(rounded),
  };
}

/** A range with room for the data and the limits. @param {Limit[]} limits @param {boolean} fromZero */
export function rangeWith(limits, fromZero) {
  /** @type {uPlot.Range.Function} */
  const range = (_, least, most) => {
    const values = [least, most, ...limits.map((limit) => limit.value), fromZero ? 0 : NaN].filter(Number.isFinite);
    if (values.length === 0) return [0, 1];
    const low = Math.min(...values);
    const high = Math.max(...values);
    const margin = (high - low || Math.abs(high) || 1) * 0.1;
    return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin];
  };
  return range;
}

/** @param {uPlot} plot @param {Limit[]} limits @param {string} stroke */
export function drawLimits(plot, limits, stroke) {
  const { ctx, bbox } = plot;
  const pixel = uPlot.pxRatio;
  ctx.save();
  ctx.font = canvasFont(11);
  ctx.textAlign = "left";
  ctx.textBaseline = "bottom";
  ctx.lineJoin = "round";
  let lastY = -Infinity;
  let x = 0;
  for (const { value, label } of [...limits].sort((a, b) => a.value - b.value)) {
    const y = plot.valToPos(value, "y", true);
    ctx.strokeStyle = ctx.fillStyle = stroke;
    ctx.lineWidth = pixel;
    ctx.setLineDash([5 * pixel, 4 * pixel]);
    ctx.beginPath();
    ctx.moveTo(bbox.left, y);
    ctx.lineTo(bbox.left + bbox.width, y);
    ctx.stroke();
    ctx.setLineDash([]);
    ctx.strokeStyle = "white";
    ctx.lineWidth = 3 * pixel;
    // A label goes after the last one if it would otherwise cover it.
    if (Math.abs(y - lastY) > 13 * pixel) x = bbox.left + 4 * pixel;
    ctx.strokeText(label, x, y - 2 * pixel);
    ctx.fillText(label, x, y - 2 * pixel);
    x += ctx.measureText(label).width + 12 * pixel;
    lastY = y;
  }
  ctx.restore();
}

/**
 * @param {HTMLElement} holder @param {Omit<uPlot.Options, "width">} options @param {uPlot.AlignedData} data
 * @param {(plot: uPlot, index: number) => string} describe What is under the pointer.
 */
export function makeChart(holder, options, data, describe) {
  const readout = document.createElement("output");
  /** @param {uPlot} plot */
  const showReadout = (plot) => {
    readout.textContent = typeof plot.cursor.idx === "number" ? describe(plot, plot.cursor.idx) : "";
  };
  const observer = new ResizeObserver(() => {
    if (holder.clientWidth !== plot.width) plot.setSize({ width: holder.clientWidth, height: plot.height });
  });
  const hooks = { ...options.hooks, setCursor: [showReadout], destroy: [() => observer.disconnect()] };
  const plot = new uPlot({ ...options, width: holder.clientWidth, legend: { show: false }, hooks }, data, holder);
  plot.root.append(readout);
  plot.root.role = "img";
  plot.root.ariaLabel = `A chart of ${options.axes?.[1].label} against ${options.axes?.[0].label}`;
  observer.observe(holder);
  return plot;
}
