// What is written over the picture at places in the world: the program's labels, and the ruler.
import { Vector3 } from "three";
import type { Spot } from "../scene/stage";
import { watch } from "../session/value";
import type { Studio } from "../studio";
import { element, fill, shape, show } from "../widgets/dom";

function tag(className: string, text: string, { x, y }: Spot, colour = ""): HTMLElement {
  const made = element("span", className, text);
  Object.assign(made.style, { left: `${x.toFixed(1)}px`, top: `${y.toFixed(1)}px`, color: colour });
  return made;
}

function rulerParts({ ruler, stage }: Studio): Node[] {
  const ends = ruler.ends.now.flatMap((end) => stage.project(end.place) ?? []);
  if (ends.length === 0) return [];
  const points = ends.map(({ x, y }) => `${x},${y}`).join(" ");
  const drawing = shape("svg", { class: "ruler" },
    shape("polyline", { points, class: "halo" }),
    shape("polyline", { points }),
    ...ends.map(({ x, y }) => shape("circle", { cx: x, cy: y, r: 3.5 })));
  if (ends.length < 2 || ruler.length === null) return [drawing];
  const middle = { x: (ends[0].x + ends[1].x) / 2, y: (ends[0].y + ends[1].y) / 2 };
  return [drawing, tag("length", `${(1000 * ruler.length).toFixed(1)} mm`, middle)];
}

export function labels(studio: Studio): HTMLElement {
  const { session, stage, ruler } = studio;
  const sheets = [0, 1].map(() => element("div", "pane"));
  watch([stage.painted, ruler.ends, session.reviewed], () => {
    const panes = session.frame.now?.panes ?? [];
    sheets.forEach((sheet, i) => {
      show(sheet, i < panes.length);
      const tags = (panes[i]?.labels ?? []).map(({ at, text, colour }) => {
        const spot = stage.project(new Vector3(...at));
        return spot && tag("label", text, spot, colour);
      });
      const name = panes.length > 1 && element("span", "pane-name", session.reviewed.now[i]?.name ?? "");
      if (i < panes.length) fill(sheet, name, ...tags, ...(i === ruler.pane ? rulerParts(studio) : []));
    });
  });
  return element("div", "labels", ...sheets);
}
