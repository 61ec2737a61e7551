import { BINDINGS, GESTURES, GROUPS } from "../input/bindings";
import type { Studio } from "../studio";
import { button } from "../widgets/controls";
import { element } from "../widgets/dom";
import { icon } from "../widgets/icons";

const row = (does: string, ways: HTMLElement[]) =>
  element("div", "", element("dt", "", does), element("dd", "", ...ways));

function section(group: (typeof GROUPS)[number]): HTMLElement {
  const gestures = GESTURES.filter((gesture) => gesture.group === group);
  const byMouse = [...new Set(gestures.map(({ does }) => does))].map((does) =>
    row(does, gestures.filter((other) => other.does === does).map(({ mouse }) => element("span", "gesture", mouse))));
  const byKey = BINDINGS.filter((binding) => binding.group === group).map(({ does, keys }) =>
    row(does, keys.map((key) => element("kbd", "", key))));
  return element("section", "", element("h3", "", group), element("dl", "", ...byMouse, ...byKey));
}

export function helpDialog({ showsHelp }: Studio): HTMLElement {
  const close = button("quiet square", () => showsHelp.set(false), icon("close"));
  close.ariaLabel = "Close";
  const sheet = element("div", { tabIndex: -1, autofocus: true },
    element("header", "", element("h2", "", "Keys and mouse"), close),
    element("div", "columns", ...GROUPS.map(section)));
  const dialog = element("dialog", { className: "help", ariaLabel: "Keys and mouse" }, sheet);
  dialog.onclose = () => showsHelp.set(dialog.open);
  dialog.oncancel = () => showsHelp.set(false);
  dialog.onclick = ({ target }) => void (target === dialog && showsHelp.set(false));
  showsHelp.listen(() => (showsHelp.now ? dialog.showModal() : dialog.close()));
  return dialog;
}
