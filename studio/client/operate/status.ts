// The task with its clock, and the figures that change at every frame.
import type { FrameHeader } from "../protocol";
import type { Session } from "../session/session";
import { watch } from "../session/value";
import { element, say, show } from "../widgets/dom";
import { clockTime } from "../widgets/words";

export function taskPanel(session: Session): HTMLElement {
  const [heading, brief] = [element("h2"), element("p", "brief")];
  const clock = element("span", { className: "clock", title: "The clock starts at your first press" });
  const panel = element("section", "stack", element("header", "", heading, clock), brief);
  watch([session.state, session.frame], () => {
    const state = session.state.now;
    say(heading, state.has_task ? "Task" : "Scenario");
    say(brief, state.brief);
    say(clock, clockTime(session.frame.now?.clock ?? 0));
    show(clock, state.has_task && state.mode === "operating");
    show(panel, state.has_task || state.brief !== "");
  });
  return panel;
}

const READOUTS: [label: string, word: (frame: FrameHeader) => string | undefined][] = [
  ["Force", ({ hand }) => hand && `${hand.force.toFixed(2)} N`],
  ["Pieces", ({ panes }) => panes[0]?.pieces.toString()],
  ["Step time", (frame) => `${(1000 * frame.step_seconds).toFixed(1)} ms`],
];

function aboutPace(frame: FrameHeader | null): string {
  if (!frame?.behind) return "";
  const percent = Math.max(5 * Math.round(20 * frame.pace), 1);
  return `This machine cannot keep up, so time runs at ${percent}% of real time. The recording is still exact.`;
}

export function readouts(session: Session): HTMLElement {
  const values = READOUTS.map(() => element("dd"));
  const [steps, tracker, behind] = ["note", "note", "behind"].map((className) => element("p", className));
  watch([session.state, session.frame], () => {
    const frame = session.frame.now;
    const pane = frame?.panes[0];
    READOUTS.forEach(([, word], i) => say(values[i], (frame && word(frame)) ?? "–"));
    say(steps, pane ? `Step ${pane.step} · ${pane.time.toFixed(2)} s simulated` : "–");
    say(behind, session.state.now.paused ? "" : aboutPace(frame));
    show(behind, behind.textContent !== "");
    say(tracker, `Tracker: ${session.state.now.tracker}`);
    show(tracker, session.state.now.tracker !== "");
  });
  const cells = READOUTS.map(([label], i) => element("div", "", element("dt", "", label), values[i]));
  return element("footer", "readouts", behind, element("dl", "", ...cells), steps, tracker);
}
