import { KEYS } from "../input/bindings";
import { watch } from "../session/value";
import type { Mode, Studio } from "../studio";
import { button, keyButton } from "../widgets/controls";
import { element, say, show } from "../widgets/dom";
import { icon } from "../widgets/icons";
import { transport } from "./transport";

const BADGES: Partial<Record<Mode, string>> = { operating: "Recording", watching: "Watching", reviewing: "Review" };

export function header(studio: Studio): HTMLElement {
  const { session } = studio;
  const title = element("h1");
  const badge = element("span", "badge");
  const takeOver = () => session.send({ type: "take_over" });
  const fromHere = element("button", "primary", "Take over from here");
  // It appears where Finish was, so the second half of a double click would land on it.
  fromHere.onclick = ({ detail }) => void (detail < 2 && takeOver());
  const save = button("quiet", () => session.send({ type: "save_lua" }), "Save as Lua");
  const shownIn: [HTMLElement, Mode[]][] = [
    [transport(studio), ["operating", "watching"]],
    [keyButton(studio, KEYS.reset, "quiet", icon("reset"), "Reset"), ["operating", "watching"]],
    [save, ["reviewing"]],
    [button("quiet", () => session.send({ type: "reset" }), icon("reset"), "Try again"), ["reviewing"]],
    [button("", takeOver, "Take over"), ["watching"]],
    [fromHere, ["reviewing"]],
    [keyButton(studio, KEYS.finish, "primary", "Finish"), ["operating", "watching"]],
  ];
  watch([session.state], () => {
    const { mode, paused, recording } = studio.state;
    say(title, studio.state.title);
    say(badge, paused && mode !== "reviewing" ? "Paused" : (BADGES[mode] ?? ""));
    badge.dataset.mode = paused ? "" : mode;
    badge.title = recording;
    for (const [part, modes] of shownIn) show(part, modes.includes(mode));
    document.title = mode === "gallery" || !studio.state.title ? "Trocar studio" : `${studio.state.title} · Trocar`;
  });
  return element("header", "top",
    button("quiet", () => session.send({ type: "gallery" }), icon("back"), "Gallery"),
    title, badge, element("span", "spring"),
    ...shownIn.map(([part]) => part),
    keyButton(studio, KEYS.help, "quiet square", icon("help")));
}
