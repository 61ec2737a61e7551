import type { Studio } from "../studio";
import { BINDINGS } from "./bindings";

const NAMES: Record<string, string> = {
  " ": "Space", Escape: "Esc", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", "=": "+",
};

// Digits go by their place, since Shift may be down to keep hold of something, and some layouts need it for a digit.
function nameOfKey({ key, code }: KeyboardEvent): string {
  return /^Digit(\d)$/.exec(code)?.[1] ?? NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, input:not([type=range], [type=checkbox])")) return true;
  if (target.matches("input[type=range]")) return /^(Arrow|Home|End)/.test(key);
  return target.matches("button, summary, input") && (key === " " || key === "Enter");
}

function press(studio: Studio, event: KeyboardEvent): void {
  const hasModifier = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (hasModifier || belongsToControl(event) || studio.session.link.now !== "open") return;
  const bare = nameOfKey(event);
  if (studio.showsHelp.now && event.key !== "?") return;
  // A symbol that shares a key with a digit comes first, unless an instrument is in use.
  const names = [event.shiftKey ? `Shift+${bare}` : bare, ...(studio.isPressing ? [] : [event.key]), bare];
  for (const name of names) {
    const binding = BINDINGS.find(({ keys, modes }) => keys.includes(name) && modes.includes(studio.state.mode));
    if (!binding) continue;
    event.preventDefault();
    if (binding.repeats || !event.repeat) binding.act(studio, binding.keys.indexOf(name));
    return;
  }
}

export function listenToKeys(studio: Studio): void {
  addEventListener("keydown", (event) => press(studio, event));
  // A control that was worked with the mouse gives the keys back, or Space would press it again.
  addEventListener("click", ({ detail }) => {
    const focused = document.activeElement;
    const isDone = focused?.matches("button, summary, [type=range], [type=checkbox]");
    if (detail > 0 && isDone && focused instanceof HTMLElement) focused.blur();
  });
}
