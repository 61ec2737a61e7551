// The line at the foot of the picture, which says what to do next.
import { isInstrument, TOOLS } from "../session/tools";
import { watch } from "../session/value";
import type { Studio } from "../studio";
import { element, say, show } from "../widgets/dom";

function hintFor({ state, session, tools, handles }: Studio): string {
  const tool = tools.chosen.now;
  const use = TOOLS.find(({ name }) => name === tool)?.use ?? "";
  if (tool === "ruler") return use;
  if (state.mode === "reviewing") return session.frame.now?.seeking ? "Replaying to that moment…" : "";
  if (state.paused) return "Paused. Press Space to carry on.";
  if (state.mode === "watching") return "A script is operating. Take over whenever you like.";
  if (handles.selected.now) return "Drag a handle. M changes between moving, turning and sizing.";
  return isInstrument(tool) ? session.frame.now?.hand?.hint || use : "Choose an instrument, or drag to look round.";
}

export function caption(studio: Studio): HTMLElement {
  const line = element("p", { className: "floating", role: "status" });
  watch([studio.session.state, studio.session.frame, studio.tools.chosen, studio.handles.selected], () => {
    say(line, hintFor(studio));
    show(line, line.textContent !== "");
  });
  return element("div", "caption", line);
}
