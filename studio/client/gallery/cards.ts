import type { Scenario } from "../protocol";
import { button } from "../widgets/controls";
import { element } from "../widgets/dom";
import { icon } from "../widgets/icons";
import { pictureOf } from "./pictures";

export function card(scenario: Scenario, open: (demonstrate: boolean) => void): HTMLElement {
  const { id, kind, title, brief } = scenario;
  const source = pictureOf(id);
  const picture = element("div", "picture", source ? element("img", { src: source, alt: "" }) : icon("block"));
  picture.onclick = () => open(false);
  const actions = kind === "task"
    ? [button("primary", () => open(false), "Start"), button("quiet", () => open(true), "Watch a demonstration")]
    : [button("", () => open(false), kind === "practice" ? "Start" : "Run")];
  const made = element("article", { className: `card ${kind}`, ariaLabel: title }, picture,
    element("h3", "", title), element("p", { title: brief }, brief), element("div", "row", ...actions));
  made.dataset.scenario = id;
  return made;
}
