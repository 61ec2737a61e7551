// Chooses a second recording to show beside the first.
import type { Session } from "../session/session";
import { onChange, watch } from "../session/value";
import { labelled, menu, toggle } from "../widgets/controls";
import { element, say, show } from "../widgets/dom";
import { scoreOf } from "./grade";

export function comparePanel(session: Session): HTMLElement {
  const picker = menu("Compare with", (beside) => {
    const first = session.reviewed.now.at(0);
    if (first) session.send({ type: "review", recording: first.name, ...(beside ? { beside } : {}) });
  });
  const difference = toggle("Draw their difference on the tissue", (isOn) =>
    session.send({ type: "view", colour: isOn ? "distance" : "tissue" }));
  const verdict = element("p", "note");
  const offer = onChange(picker.offer);
  watch([session.reviewed, session.gallery, session.state], () => {
    const [first, second] = [session.reviewed.now.at(0), session.reviewed.now.at(1)];
    const others = (session.gallery.now?.recordings ?? []).filter(({ name }) => name !== first?.name);
    offer([["", "Nothing"], ...others.map(({ name }): [string, string] => [name, name])]);
    picker.show(second?.name ?? "");
    picker.element.disabled = others.length === 0;
    difference.show(session.state.now.colour === "distance");
    show(difference.element, second !== undefined);
    const grade = second?.grade;
    say(verdict, grade ? `It scored ${scoreOf(grade)}, and ${grade.passed ? "passed" : "did not pass"}.` : "");
    show(verdict, Boolean(grade));
  });
  return element("section", "stack", labelled("Compare with", picker.element), verdict, difference.element);
}
