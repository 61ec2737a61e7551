import { isInstrument, TOOLS } from "../session/tools";
import { onChange, watch } from "../session/value";
import type { Studio } from "../studio";
import { button } from "../widgets/controls";
import { element, show } from "../widgets/dom";
import { icon } from "../widgets/icons";

export function instrumentBar(studio: Studio): HTMLElement {
  const { session, tools } = studio;
  const buttons = TOOLS.map(({ name, label, key }) => {
    const made = button("quiet", () => tools.choose(name), icon(name), element("span", "", label),
      element("kbd", "", key));
    made.ariaLabel = label;
    made.dataset.tool = name;
    return made;
  });
  const draw = onChange((now: { isOperating: boolean; chosen: string; suggested: string[]; holding: string[] }) => {
    TOOLS.forEach(({ name, label, key }, i) => {
      const [isHolding, isSuggested] = [now.holding.includes(name), now.suggested.includes(name)];
      show(buttons[i], now.isOperating || !isInstrument(name));
      buttons[i].ariaPressed = String(name === now.chosen);
      buttons[i].classList.toggle("holding", isHolding);
      buttons[i].classList.toggle("aside", now.suggested.length > 0 && isInstrument(name) && !isSuggested);
      buttons[i].title = `${label} (${key})${isHolding ? ": holding" : isSuggested ? ": used in this task" : ""}`;
    });
  });
  watch([session.state, session.frame, tools.chosen], () => draw({
    isOperating: studio.state.mode === "operating",
    chosen: tools.chosen.now,
    suggested: studio.state.suggested,
    holding: session.frame.now?.hand?.holding ?? [],
  }));
  return element("div", { className: "instruments floating", role: "toolbar", ariaLabel: "Instruments" }, ...buttons);
}
