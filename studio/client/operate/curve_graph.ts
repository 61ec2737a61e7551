// A curve from root to tip, which is redrawn by dragging over it.
import type { Control } from "../widgets/controls";
import { element, onDrag, say, setAttributes, shape } from "../widgets/dom";
import { figures, roundedUp } from "../widgets/words";

const [WIDTH, HEIGHT] = [270, 90];

export function curveGraph(change: (values: number[]) => void): Control<number[]> {
  const [area, line, dots] = [shape("polygon", {}), shape("polyline", {}), shape("g", {})];
  const graph = shape("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` }, area, line, dots);
  const scale = element("span", "ceiling");
  let [values, known]: number[][] = [[], []];
  let ceiling = 1;
  /** Where the pointer last was, during a drag. */
  let last: { index: number; value: number } | null = null;

  function draw(): void {
    const spacing = WIDTH / Math.max(values.length - 1, 1);
    const spots = values.map((value, i) => [spacing * i, HEIGHT * (1 - value / ceiling)]);
    setAttributes(line, { points: spots.join(" ") });
    setAttributes(area, { points: `0,${HEIGHT} ${spots.join(" ")} ${WIDTH},${HEIGHT}` });
    dots.replaceChildren(...spots.map(([cx, cy]) => shape("circle", { cx, cy, r: 2.5 })));
    say(scale, figures(ceiling));
  }

  function adopt(): void {
    last = null;
    values = [...known];
    // With room to draw above the curve.
    ceiling = roundedUp(1.25 * Math.max(...values));
    draw();
  }

  onDrag(graph, (x, y) => {
    const to = { index: Math.round(x * (values.length - 1)), value: (1 - y) * ceiling };
    const from = last ?? to;
    // A quick drag must not leave the samples that it passed.
    for (let i = Math.min(from.index, to.index); i <= Math.max(from.index, to.index); i++) {
      const part = i === to.index ? 1 : (i - from.index) / (to.index - from.index);
      values[i] = from.value + part * (to.value - from.value);
    }
    last = to;
    draw();
    change(values);
  }, adopt);

  return {
    element: element("div", "curve", graph, scale),
    show(next) {
      known = next.map((value) => (Number.isFinite(value) ? Math.max(value, 0) : 0));
      if (!last) adopt();
    },
  };
}
