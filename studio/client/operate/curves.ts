// Edits a fabric's traits, which are curves over its depth.
import type { Session } from "../session/session";
import { onChange, watch } from "../session/value";
import { fold, labelled, menu, numberBox } from "../widgets/controls";
import { element, show } from "../widgets/dom";
import { capitalised } from "../widgets/words";
import { curveGraph } from "./curve_graph";

export function curvesPanel(session: Session): HTMLElement {
  const chosen = { fabric: "", trait: "" };
  const current = () => {
    const { fabrics } = session.state.now;
    const fabric = fabrics.find(({ id }) => String(id) === chosen.fabric) ?? fabrics.at(0);
    const keys = Object.keys(fabric?.curves ?? {});
    const key = keys.find((other) => other === chosen.trait) ?? keys.at(0);
    return fabric && key ? { id: fabric.id, keys, key, values: fabric.curves[key] } : null;
  };
  const send = (values: number[]) => {
    const curve = current();
    if (curve) session.send({ type: "curve", id: curve.id, key: curve.key, values });
  };
  const picker = (label: string, which: keyof typeof chosen) => menu(label, (value) => {
    chosen[which] = value;
    draw();
  });
  const end = (label: string, ramp: (value: number, values: number[]) => number[]) =>
    numberBox({ label, unit: "", scale: 1, least: 0, most: Infinity }, (value) =>
      send(ramp(value, current()?.values ?? [])));

  const [fabrics, traits, graph] = [picker("Fabric", "fabric"), picker("Trait", "trait"), curveGraph(send)];
  const root = end("Root", (value, values) => [value, values.at(-1) ?? value]);
  const tip = end("Tip", (value, values) => [values.at(0) ?? value, value]);
  const panel = fold("Depth curves", labelled("Fabric", fabrics.element), labelled("Trait", traits.element),
    graph.element, element("div", "pairs", labelled("Root", root.element), labelled("Tip", tip.element)),
    element("p", "note", "Drag to draw the curve, or type an end for an even slope. Values are in SI units."));
  const [offerFabrics, offerTraits] = [onChange(fabrics.offer), onChange(traits.offer)];

  function draw(): void {
    const curve = current();
    show(panel, curve !== null);
    if (!curve) return;
    offerFabrics(session.state.now.fabrics.map(({ id, name }) => [String(id), name]));
    offerTraits(curve.keys.map((key) => [key, capitalised(key.replaceAll("_", " "))]));
    fabrics.show(String(curve.id));
    traits.show(curve.key);
    graph.show(curve.values);
    root.show(curve.values[0]);
    tip.show(curve.values[curve.values.length - 1]);
  }
  watch([session.state], draw);
  return panel;
}
