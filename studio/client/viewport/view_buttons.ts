import { KEYS } from "../input/bindings";
import type { Studio } from "../studio";
import { keyButton } from "../widgets/controls";
import { element } from "../widgets/dom";
import { icon } from "../widgets/icons";

export function viewButtons(studio: Studio): HTMLElement {
  return element("div", { className: "views floating", role: "toolbar", ariaLabel: "Views" },
    keyButton(studio, KEYS.home, "quiet square", icon("home")),
    keyButton(studio, KEYS.front, "quiet", "Front"),
    keyButton(studio, KEYS.side, "quiet", "Side"),
    keyButton(studio, KEYS.top, "quiet", "Top"),
    keyButton(studio, KEYS.frame, "quiet square", icon("frame")));
}
