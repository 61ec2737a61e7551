// The lines at the foot of the picture: what to do next, and whether the machine is keeping up.
import { isInstrument, TOOLS } from "../session/tools";
import { watch } from "../session/value";
import type { Studio } from "../studio";
import { element, say, show } from "../widgets/dom";

function hintFor({ state, session, tools }: Studio): string {
  const tool = tools.chosen.now;
  const use = TOOLS.find(({ name }) => name === tool)?.use ?? "";
  if (tool === "ruler") return use;
  if (state.mode === "reviewing") return session.frame.now?.seeking ? "Replaying to that moment…" : "";
  if (state.paused) return "Paused. Press Space to carry on.";
  if (state.mode === "watching") return "A script is operating. Take over whenever you like.";
  return isInstrument(tool) ? session.frame.now?.hand?.hint || use : "Choose an instrument, or drag to look round.";
}

function aboutPace({ state, session }: Studio): string {
  const frame = session.frame.now;
  if (!frame?.behind || state.paused) return "";
  const percent = Math.max(5 * Math.round(20 * frame.pace), 1);
  const comfort = state.mode === "reviewing" ? "" : " The recording is still exact.";
  return `This machine is behind, so time runs at ${percent}% of real time.${comfort}`;
}

export function captions(studio: Studio): HTMLElement {
  const lines: [HTMLElement, (studio: Studio) => string][] = [
    [element("p", "behind floating"), aboutPace],
    [element("p", { className: "hint floating", role: "status" }), hintFor],
  ];
  watch([studio.session.state, studio.session.frame, studio.tools.chosen], () => {
    for (const [line, word] of lines) {
      say(line, word(studio));
      show(line, line.textContent !== "");
    }
  });
  return element("div", "captions", ...lines.map(([line]) => line));
}
