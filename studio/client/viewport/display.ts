// The panel's choice of colouring and of debug layers.
import { COLOURINGS } from "../input/bindings";
import type { Colouring, Layer } from "../protocol";
import { onChange, watch } from "../session/value";
import type { Studio } from "../studio";
import { fold, labelled, menu, toggle } from "../widgets/controls";
import { element, say } from "../widgets/dom";
import { capitalised, figures } from "../widgets/words";

const LAYERS: Record<Layer, string> = {
  lattice: "Lattice",
  nodes: "Nodes",
  broken_edges: "Broken edges",
  forces: "Forces",
  sweep: "Blade sweep",
  bounds: "Bounds",
  particles: "Strand particles",
  axes: "Strand axes",
};

export function displayPanel(studio: Studio): HTMLElement {
  const { session, stage } = studio;
  const colouring = menu("Colouring", (colour) => session.send({ type: "view", colour: colour as Colouring }));
  const surface = toggle("Surface", (isOn) => session.send({ type: "view", surface: isOn }));
  const grid = toggle("Grid", (isOn) => stage.showsGrid.set(isOn));
  const spacing = grid.element.appendChild(element("small"));
  // Kept here too, or a second click before the program has answered would undo the first.
  let wanted = new Set<Layer>();
  const layers = (Object.keys(LAYERS) as Layer[]).map((layer) => {
    const control = toggle(LAYERS[layer], (isOn) => {
      wanted[isOn ? "add" : "delete"](layer);
      session.send({ type: "view", layers: [...wanted] });
    });
    return { layer, control };
  });
  const offer = onChange((isPaired: boolean) =>
    colouring.offer(COLOURINGS.filter((name) => isPaired || name !== "distance").map((n) => [n, capitalised(n)])));

  watch([session.state, session.reviewed], () => {
    offer(studio.state.mode === "reviewing" && session.reviewed.now.length > 1);
    colouring.show(studio.state.colour);
    surface.show(studio.state.surface);
    wanted = new Set(studio.state.layers);
    for (const { layer, control } of layers) control.show(wanted.has(layer));
  });
  watch([stage.painted], () => say(spacing, `${figures(1000 * stage.gridSpacing)} mm`));
  return fold("Display", labelled("Colouring", colouring.element),
    element("div", "pairs", surface.element, grid.element, ...layers.map(({ control }) => control.element)));
}
