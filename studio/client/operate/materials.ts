// Edits a tissue's material while it runs.
import type { MaterialKey } from "../protocol";
import type { Session } from "../session/session";
import { onChange, watch } from "../session/value";
import { fold, labelled, menu, type Quantity, slider } from "../widgets/controls";
import { element, show } from "../widgets/dom";

// A slider spans what is usual, and any value that the engine takes can be typed.
const QUANTITIES: Record<MaterialKey, Quantity> = {
  young: { label: "Young's modulus", unit: "kPa", scale: 1e-3, least: 1, most: 1e9, decades: [500, 5e5] },
  poisson: { label: "Poisson's ratio", unit: "", scale: 1, least: 0, most: 0.499 },
  density: { label: "Density", unit: "kg/m³", scale: 1, least: 1, most: 1e5, decades: [200, 5000] },
  stiffening: { label: "Stiffening", unit: "", scale: 1, least: 0, most: 50, decades: [0.05, 50] },
  damping: { label: "Damping", unit: "per s", scale: 1, least: 0, most: 1000, decades: [0.5, 1000] },
  toughness: { label: "Toughness", unit: "J/m²", scale: 1, least: 0, most: 1e5, decades: [1, 5000] },
  mass_scale: { label: "Mass scale", unit: "×", scale: 1, least: 1, most: 1e6, decades: [1, 1000] },
};

export function materialsPanel(session: Session): HTMLElement {
  let chosen = "";
  const current = () => {
    const { tissues } = session.state.now;
    return tissues.find(({ id }) => String(id) === chosen) ?? tissues.at(0);
  };
  const sliders = (Object.keys(QUANTITIES) as MaterialKey[]).map((key) => {
    const send = (value: number) => session.send({ type: "material", id: current()?.id ?? 0, key, value });
    return { key, control: slider(QUANTITIES[key], send) };
  });
  const picker = menu("Tissue", (id) => {
    chosen = id;
    draw();
  });
  const panel = fold("Material", labelled("Tissue", picker.element), ...sliders.map(({ control }) => control.element),
    element("p", "note", "Layers and inclusions keep any stiffness and toughness of their own."));
  const offer = onChange(picker.offer);

  function draw(): void {
    const tissue = current();
    show(panel, tissue !== undefined);
    if (!tissue) return;
    offer(session.state.now.tissues.map(({ id, name }) => [String(id), name]));
    picker.show(String(tissue.id));
    for (const { key, control } of sliders) control.show(tissue.material[key]);
  }
  watch([session.state], draw);
  return panel;
}
