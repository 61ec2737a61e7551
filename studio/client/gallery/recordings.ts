import type { Session } from "../session/session";
import { Value, watch } from "../session/value";
import { button } from "../widgets/controls";
import { element, fill } from "../widgets/dom";
import { dateAndTime } from "../widgets/words";

const AT_FIRST = 8;

export function recordingList(session: Session): HTMLElement {
  const list = element("div", "recordings");
  const showsAll = new Value(false);
  watch([session.gallery, showsAll], () => {
    const { recordings = [], folder = "" } = session.gallery.now ?? {};
    const shown = showsAll.now ? recordings : recordings.slice(0, AT_FIRST);
    fill(list,
      ...shown.map(({ name, modified }) => button("recording", () => session.send({ type: "review", recording: name }),
        element("strong", "", name), element("span", "note", dateAndTime(modified)), element("span", "go", "Review"))),
      shown.length < recordings.length && button("quiet", () => showsAll.set(true), `Show all ${recordings.length}`),
      element("p", "note", `${shown.length > 0 ? "They are" : "None yet. They will be"} kept in ${folder}`));
  });
  return list;
}
