// The chosen instrument: what it is doing, what it can be told to do, and its settings.
import { KEYS } from "../input/bindings";
import type { Setting } from "../protocol";
import type { Session } from "../session/session";
import { isInstrument, TOOLS } from "../session/tools";
import { onChange, watch } from "../session/value";
import type { Studio } from "../studio";
import { type Control, fold, keyButton, type Quantity, slider, toggle } from "../widgets/controls";
import { element, fill, say, show } from "../widgets/dom";
import { capitalised } from "../widgets/words";

const UNITS = { m: { unit: "mm", scale: 1000 }, degrees: { unit: "°", scale: 1 }, N: { unit: "N", scale: 1 } };

/** An instrument with many settings has the rest folded away. */
const IN_SIGHT = 3;

function controlFor(session: Session, { key, label, unit, least, most }: Setting): Control<number> {
  const send = (value: number) => session.send({ type: "set", key, value });
  const isWide = least > 0 && most >= 30 * least;
  const decades: Quantity["decades"] = isWide ? [least, most] : undefined;
  if (unit !== "switch") return slider({ label, least, most, decades, ...UNITS[unit] }, send);
  const control = toggle(label, (isOn) => send(Number(isOn)));
  return { element: control.element, show: (value) => control.show(value !== 0) };
}

function settingsList({ session, tools }: Studio): HTMLElement {
  const list = element("div", "stack");
  let controls: Control<number>[] = [];
  const rebuild = onChange((settings: Setting[]) => {
    controls = settings.map((setting) => controlFor(session, setting));
    const parts = controls.map((control) => control.element);
    const more = parts.length > IN_SIGHT + 1 && fold("More settings", ...parts.splice(IN_SIGHT));
    if (more) more.classList.add("inner");
    fill(list, ...parts, more);
    show(list, controls.length > 0);
  });
  watch([session.state, tools.chosen], () => {
    const settings = session.state.now.settings.filter(({ instrument }) => instrument === tools.chosen.now);
    rebuild(settings.map((setting) => ({ ...setting, value: 0 })));
    settings.forEach(({ value }, i) => controls[i].show(value));
  });
  return list;
}

export function instrumentPanel(studio: Studio): HTMLElement {
  const { session, tools } = studio;
  const [name, doing, use] = [element("h2"), element("span", "doing"), element("p", "note")];
  const letGo = keyButton(studio, KEYS.letGo, "", "Let go");
  const forNeedle = [keyButton(studio, KEYS.lock, "", "Lock thread"), keyButton(studio, KEYS.thread, "", "New thread")];
  const actions = element("div", "row", ...forNeedle, letGo);
  watch([session.frame, tools.chosen], () => {
    const tool = tools.chosen.now;
    const hand = session.frame.now?.hand;
    const about = TOOLS.find((other) => other.name === tool);
    const isHolding = isInstrument(tool) && hand !== undefined && hand.holding.includes(tool);
    say(name, about?.label ?? "");
    say(doing, isInstrument(tool) ? capitalised(hand?.state ?? "") : "");
    say(use, about?.use ?? "");
    show(use, !isInstrument(tool));
    show(letGo, isHolding);
    for (const action of forNeedle) show(action, tool === "needle");
    show(actions, isHolding || tool === "needle");
  });
  return element("section", "stack", element("header", "", name, doing), use, actions, settingsList(studio));
}
