// Adds colliders, flows and strands, and edits the collider or flow that is picked.
import { KEYS } from "../input/bindings";
import { HANDLE_MODES, type HandleMode, keyOf, SMALLEST_M } from "../input/handles";
import type { Placed, Shape, Vec } from "../protocol";
import { onChange, watch } from "../session/value";
import type { Studio } from "../studio";
import { button, fold, keyButton, labelled, menu, numberBox, slider } from "../widgets/controls";
import { element, show } from "../widgets/dom";
import { capitalised } from "../widgets/words";

const SHAPES: Record<Placed["what"], Shape[]> = { collider: ["sphere", "capsule", "box"], flow: ["sphere", "box"] };
const SIDES: Record<Shape, number> = { sphere: 1, capsule: 2, box: 3 };

function adders({ session, handles }: Studio): HTMLElement[] {
  const row = (label: string, ...buttons: HTMLElement[]) =>
    element("div", "labelled", element("span", "", label), element("div", "segments", ...buttons));
  const rows = (["collider", "flow"] as const).map((what) => row(`Add a ${what}`, ...SHAPES[what].map((shape) => {
    const add = button("", () => {
      handles.selectNext();
      session.send({ type: "add", what, shape });
    }, capitalised(shape));
    add.ariaLabel = `Add a ${shape} ${what}`;
    return add;
  })));
  return [...rows, row("Add a fabric", button("", () => session.send({ type: "add", what: "strand" }), "Strand"))];
}

function editor(studio: Studio): HTMLElement {
  const { session, handles } = studio;
  const place = (change: (placed: Placed) => { size?: Vec; speed?: number }) => {
    const placed = handles.selected.now;
    if (placed) session.send({ type: "place", what: placed.what, id: placed.id, ...change(placed) });
  };
  const modes = (Object.keys(HANDLE_MODES) as HandleMode[]).map((mode) =>
    ({ mode, control: button("", () => handles.mode.set(mode), HANDLE_MODES[mode]) }));
  const sides = ["x", "y", "z"].map((name, axis) =>
    numberBox({ label: `Size along ${name}`, unit: "", scale: 1000, least: SMALLEST_M, most: 2 }, (value) =>
      place(({ size }) => ({ size: size.map((side, i) => (i === axis ? value : side)) as Vec }))));
  const speed = slider({ label: "Speed", unit: "m/s", scale: 1, least: -2, most: 2 }, (value) =>
    place(() => ({ speed: value })));
  const box = element("div", "stack",
    element("div", "segments", ...modes.map(({ control }) => control)),
    element("div", "labelled", element("span", "", "Size, mm"), element("div", "row", ...sides.map((s) => s.element))),
    speed.element, keyButton(studio, KEYS.remove, "", "Remove"));

  watch([handles.selected, handles.mode], () => {
    const placed = handles.selected.now;
    show(box, placed !== null);
    if (!placed) return;
    for (const { mode, control } of modes) control.ariaPressed = String(mode === handles.mode.now);
    sides.forEach((side, axis) => {
      side.show(placed.size[axis]);
      show(side.element, axis < SIDES[placed.shape]);
    });
    show(speed.element, placed.what === "flow");
    speed.show(placed.speed ?? 0);
  });
  return box;
}

export function arrangePanel(studio: Studio): HTMLElement {
  const { session, handles } = studio;
  const picker = menu("Picked", (key) => handles.select(studio.state.placed.find((p) => keyOf(p) === key) ?? null));
  const pickerRow = labelled("Picked", picker.element);
  const panel = fold("Colliders and flows", ...adders(studio), pickerRow, editor(studio));
  const offer = onChange(picker.offer);
  const meetPicked = onChange(() => {
    if (!handles.selected.now) return;
    panel.open = true;
    studio.framing.reveal(handles.selected.now);
  });
  watch([session.state, handles.selected], () => {
    const key = handles.selected.now ? keyOf(handles.selected.now) : "";
    offer([["", "Nothing"], ...studio.state.placed.map((placed): [string, string] => [keyOf(placed), placed.name])]);
    show(pickerRow, studio.state.placed.length > 0);
    picker.show(key);
    meetPicked(key);
  });
  return panel;
}
