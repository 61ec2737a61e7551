// The timeline's marks, as a list.
import { watch } from "../session/value";
import type { Studio } from "../studio";
import { button, fold } from "../widgets/controls";
import { element, fill, show } from "../widgets/dom";
import { capitalised } from "../widgets/words";

export function momentsPanel({ session, playhead }: Studio): HTMLElement {
  const list = element("div", "moments");
  const panel = fold("Moments", list);
  watch([session.reviewed], () => {
    const marks = session.reviewed.now[0]?.marks ?? [];
    show(panel, marks.length > 0);
    fill(list, ...marks.map(({ step, kind, text }) => button(`quiet ${kind}`, () => playhead.seek(step),
      element("span", "", capitalised(text)), element("small", "", `step ${step}`))));
  });
  return panel;
}
