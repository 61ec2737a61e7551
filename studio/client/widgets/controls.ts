// The panel's controls. Each is made once and then shown new values, so that a drag or typing is never interrupted.
import type { Binding } from "../input/bindings";
import type { Studio } from "../studio";
import { type Child, element, fill } from "./dom";
import { figures } from "./words";

export interface Control<T> {
  element: HTMLElement;
  show(value: T): void;
}

export function button(className: string, act: () => void, ...children: Child[]): HTMLButtonElement {
  return element("button", { type: "button", className, onclick: act }, ...children);
}

/** It does what a key does, and its tip names that key. */
export function keyButton(studio: Studio, binding: Binding, className: string, ...children: Child[]) {
  const made = button(className, () => binding.act(studio, 0), ...children);
  made.title = `${binding.does} (${binding.keys[0]})`;
  if (!made.textContent) made.ariaLabel = binding.does;
  return made;
}

export function fold(title: string, ...children: Child[]): HTMLDetailsElement {
  return element("details", "fold", element("summary", "", title), element("div", "stack", ...children));
}

export function toggle(label: string, change: (isOn: boolean) => void): Control<boolean> {
  const box = element("input", { type: "checkbox", onchange: () => change(box.checked) });
  return { element: element("label", "toggle", box, label), show: (isOn) => void (box.checked = isOn) };
}

interface Menu extends Control<string> {
  element: HTMLSelectElement;
  offer(options: [value: string, label: string][]): void;
}

export function menu(label: string, change: (value: string) => void): Menu {
  const select = element("select", { ariaLabel: label, onchange: () => change(select.value) });
  // Chosen with the mouse, it gives the keys back.
  let isByMouse = false;
  select.onpointerdown = () => (isByMouse = true);
  select.onkeydown = () => (isByMouse = false);
  select.addEventListener("change", () => isByMouse && select.blur());
  return {
    element: select,
    show: (value) => void (select.value = value),
    offer: (options) => fill(select, ...options.map(([value, text]) => element("option", { value }, text))),
  };
}

export const labelled = (label: string, control: HTMLElement) =>
  element("label", "labelled", element("span", "", label), control);

export interface Quantity {
  label: string;
  unit: string;
  /** The number that is shown for each SI unit. */
  scale: number;
  least: number;
  most: number;
  /** The part of that range which a slider spans by ratios. Without it, a slider spans all of it evenly. */
  decades?: [number, number];
}

export function numberBox(quantity: Quantity, change: (value: number) => void): Control<number> {
  const box = element("input", { type: "number", step: "any", ariaLabel: quantity.label });
  let known = 0;
  const write = () => void (box.value = Number.isFinite(known) ? figures(known * quantity.scale, 4) : "");
  box.onchange = () => {
    if (Number.isNaN(box.valueAsNumber)) return write();
    change(Math.min(Math.max(box.valueAsNumber / quantity.scale, quantity.least), quantity.most));
  };
  box.onblur = write;
  box.onkeydown = ({ key }) => void ((key === "Enter" || key === "Escape") && box.blur());
  return {
    element: element("span", "number", box, element("span", "", quantity.unit)),
    show(value) {
      known = value;
      if (document.activeElement !== box) write();
    },
  };
}

export function slider(quantity: Quantity, change: (value: number) => void): Control<number> {
  const { label, scale, decades, least, most } = quantity;
  const notch = 10 ** Math.floor(Math.log10(((most - least) * scale) / 40)) / scale;
  const [low, high] = decades?.map(Math.log) ?? [notch * Math.floor(least / notch + 1e-6), most];
  const step = decades ? "0.05" : String(notch);
  const track = element("input", { type: "range", min: String(low), max: String(high), step, ariaLabel: label });
  const box = numberBox(quantity, change);
  const paint = () => track.style.setProperty("--share", String((track.valueAsNumber - low) / (high - low)));
  track.oninput = () => {
    const value = decades ? Number(Math.exp(track.valueAsNumber).toPrecision(2)) : track.valueAsNumber;
    paint();
    change(Math.min(Math.max(value, least), most));
  };
  return {
    element: element("div", "slider", element("span", "", label), box.element, track),
    show(value) {
      box.show(value);
      if (!track.matches(":active")) track.valueAsNumber = decades ? Math.max(Math.log(value), low) : value;
      paint();
    },
  };
}
