// The strip under a review: its marks, its forces, and the cursor that scrubs through it.
import { watch } from "../session/value";
import { transport } from "../shell/transport";
import type { Studio } from "../studio";
import { element, fill, onDrag, say } from "../widgets/dom";
import { capitalised } from "../widgets/words";
import { forcePlot } from "./forces";

/** A mark is named while the cursor is within this share of the timeline after it. */
const MARK_SHARE = 0.04;

function markers({ session, playhead }: Studio): HTMLElement {
  const strip = element("div", "marks");
  watch([session.reviewed], () => fill(strip, ...(session.reviewed.now[0]?.marks ?? []).map(({ step, kind, text }) => {
    const marker = element("span", { className: kind, title: capitalised(text) });
    marker.style.left = `${100 * playhead.shareOf(step)}%`;
    marker.onpointerdown = (event) => {
      event.stopPropagation();
      playhead.seek(step);
    };
    return marker;
  })));
  return strip;
}

export function timeline(studio: Studio): HTMLElement {
  const { session, playhead } = studio;
  const { chart, key } = forcePlot(session);
  const [position, moment] = [element("span", "position"), element("span", "moment")];
  const track = element("div", { className: "track", role: "slider", tabIndex: 0, ariaLabel: "Timeline" },
    element("div", "rail"), markers(studio), element("div", "cursor"));
  onDrag(track, (share) => playhead.seekShare(share));

  watch([playhead.step, session.reviewed], () => {
    const step = playhead.step.now;
    const share = playhead.shareOf(step);
    track.style.setProperty("--share", String(share));
    Object.assign(track, { ariaValueMin: playhead.first, ariaValueMax: playhead.last, ariaValueNow: step });
    say(position, `Step ${step} of ${playhead.last}`);
    const recent = (session.reviewed.now[0]?.marks ?? [])
      .filter((mark) => mark.step <= step && playhead.shareOf(mark.step) > share - MARK_SHARE).reverse();
    const mark = recent.find(({ kind }) => kind === "error") ?? recent.at(0);
    say(moment, capitalised(mark?.text ?? ""));
    moment.dataset.kind = mark?.kind ?? "";
  });
  return element("section", "timeline",
    element("header", "", transport(studio), position, moment, key), element("div", "lanes", chart, track));
}
