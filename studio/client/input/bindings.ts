// Every key and every use of the mouse. The handlers, the help and the buttons' tips all read these two tables.
import type { Colouring } from "../protocol";
import type { ViewName } from "../scene/orbit";
import { isInstrument, TOOLS } from "../session/tools";
import type { Mode, Studio } from "../studio";

export const GROUPS = ["Instruments", "Time", "Camera", "Holding", "Review", "Arranging and showing"] as const;
type Group = (typeof GROUPS)[number];

export interface Binding {
  group: Group;
  /** As `nameOfKey` gives them. `act` is told which of them was pressed. */
  keys: string[];
  does: string;
  modes: Mode[];
  repeats?: boolean;
  act(studio: Studio, which: number): void;
}

export type Drag = "use" | "orbit" | "pan";

interface Gesture {
  group: Group;
  mouse: string;
  does: string;
  /** The first that matches a press starts its drag. A row with none is the wheel's, or the program's own business. */
  starts?: [Drag, (press: MouseEvent) => boolean];
}

export const GESTURES: Gesture[] = [
  { group: "Camera", mouse: "Middle drag", does: "Pan", starts: ["pan", (press) => press.button === 1] },
  { group: "Camera", mouse: "Shift+right drag", does: "Pan", starts: ["pan", (p) => p.button === 2 && p.shiftKey] },
  { group: "Camera", mouse: "Alt+Shift+drag", does: "Pan", starts: ["pan", (press) => press.altKey && press.shiftKey] },
  { group: "Camera", mouse: "Right drag", does: "Orbit", starts: ["orbit", (press) => press.button === 2] },
  { group: "Camera", mouse: "Alt+drag", does: "Orbit", starts: ["orbit", (press) => press.altKey] },
  // Some desktops take Alt+drag for themselves.
  { group: "Camera", mouse: "Ctrl+drag", does: "Orbit", starts: ["orbit", (press) => press.ctrlKey] },
  { group: "Camera", mouse: "Wheel", does: "Zoom to the pointer" },
  { group: "Instruments", mouse: "Drag", does: "Use it; with Look, orbit", starts: ["use", (p) => p.button === 0] },
  { group: "Instruments", mouse: "Shift+drag", does: "Cut straight" },
  { group: "Holding", mouse: "Shift+release", does: "Keep holding" },
  { group: "Review", mouse: "Drag the timeline", does: "Scrub" },
  { group: "Arranging and showing", mouse: "Click", does: "With Look, pick a collider or flow" },
];

export const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1];
export const COLOURINGS: Colouring[] = ["tissue", "piece", "strain", "stress", "speed", "fill", "distance"];

const TURN_DEGREES = 5;
const OPERATING: Mode[] = ["operating"];
const REVIEWING: Mode[] = ["reviewing"];
const LIVE: Mode[] = ["operating", "watching"];
const SCENE: Mode[] = [...LIVE, "reviewing"];

/** The first of a pair of keys goes back, and the second forward. */
const signOf = (which: number) => (which === 0 ? -1 : 1);

const turnAbout = (axis: 0 | 1 | 2, sense: number) => ({ session, stage }: Studio, which: number) =>
  session.send({ type: "turn", axis: stage.orbit.axis(axis).toArray(), degrees: sense * signOf(which) * TURN_DEGREES });

function view(key: string, does: string, name: ViewName): Binding {
  const act = (studio: Studio) => studio.isPressing || studio.framing.view(name);
  return { group: "Camera", keys: [key], does, modes: SCENE, act };
}

function togglePause({ session, state, playhead }: Studio): void {
  if (state.paused && state.mode === "reviewing") playhead.play();
  else session.send({ type: "pace", paused: !state.paused });
}

function changeSpeed({ session, state }: Studio, which: number): void {
  const further = SPEEDS.filter((speed) => (speed - state.speed) * signOf(which) > 1e-3);
  const speed = which === 0 ? further.at(-1) : further[0];
  if (speed) session.send({ type: "pace", speed });
}

function nextColouring({ session, state }: Studio): void {
  const isPaired = session.frame.now?.panes.length === 2;
  const offered = COLOURINGS.filter((colour) => colour !== "distance" || isPaired);
  session.send({ type: "view", colour: offered[(offered.indexOf(state.colour) + 1) % offered.length] });
}

function putDown(studio: Studio): void {
  studio.ruler.clear();
  studio.handles.select(null);
  studio.tools.choose("look");
}

export const KEYS = {
  putDown: { group: "Instruments", keys: ["Esc"], does: "Put it down; clear the ruler", modes: SCENE, act: putDown },
  lock: {
    group: "Holding", keys: ["L"], does: "Lock the thread", modes: OPERATING,
    act: ({ session }) => session.send({ type: "act", action: "lock_thread" }),
  },
  thread: {
    group: "Holding", keys: ["N"], does: "Take a new thread", modes: OPERATING,
    act: ({ session }) => session.send({ type: "act", action: "new_thread" }),
  },
  letGo: {
    group: "Holding", keys: ["G"], does: "Let go", modes: OPERATING,
    act: ({ session }) => session.send({ type: "act", action: "let_go" }),
  },
  roll: {
    group: "Holding", keys: ["Q", "E"], does: "Turn about the line of sight", modes: OPERATING, repeats: true,
    act: turnAbout(2, -1),
  },
  swing: {
    group: "Holding", keys: ["A", "D"], does: "Turn about the vertical", modes: OPERATING, repeats: true,
    act: turnAbout(1, 1),
  },
  tip: {
    group: "Holding", keys: ["W", "S"], does: "Tip away, or toward you", modes: OPERATING, repeats: true,
    act: turnAbout(0, 1),
  },

  zoom: {
    group: "Camera", keys: ["+", "-"], does: "Zoom in or out", modes: SCENE, repeats: true,
    act: (studio, which) => studio.isPressing || studio.stage.orbit.zoom(1.2 ** signOf(which)),
  },
  home: view("H", "Home view", "home"),
  side: view("X", "Side view", "side"),
  top: view("Y", "Top view", "top"),
  front: view("Z", "Front view", "front"),
  frame: {
    group: "Camera", keys: ["F"], does: "Frame a body", modes: SCENE,
    act: (studio) => studio.isPressing || studio.framing.frameBody(studio.pointer),
  },

  pause: { group: "Time", keys: ["Space"], does: "Pause or play", modes: SCENE, act: togglePause },
  step: {
    group: "Time", keys: ["."], does: "Single step", modes: SCENE, repeats: true,
    act: ({ session, state, playhead }) =>
      state.mode === "reviewing" ? playhead.seek(playhead.step.now + 1) : session.send({ type: "step" }),
  },
  speed: { group: "Time", keys: ["[", "]"], does: "Slower or faster", modes: SCENE, act: changeSpeed },
  reset: {
    group: "Time", keys: ["Shift+Backspace"], does: "Start again", modes: LIVE,
    act: ({ session }) => session.send({ type: "reset" }),
  },
  finish: {
    group: "Time", keys: ["Shift+Enter"], does: "Finish and review", modes: LIVE,
    act: ({ session }) => session.send({ type: "finish" }),
  },

  nudge: {
    group: "Review", keys: ["←", "→"], does: "Back or on by a step", modes: REVIEWING, repeats: true,
    act: ({ playhead }, which) => playhead.seek(playhead.step.now + signOf(which)),
  },
  leap: {
    group: "Review", keys: ["Shift+←", "Shift+→"], does: "By a twentieth", modes: REVIEWING, repeats: true,
    act: ({ playhead }, which) => playhead.seekShare(playhead.shareOf(playhead.step.now) + signOf(which) / 20),
  },
  mark: {
    group: "Review", keys: ["↑", "↓"], does: "Previous or next moment", modes: REVIEWING,
    act: ({ playhead }, which) => playhead.seekMark(signOf(which)),
  },
  ends: {
    group: "Review", keys: ["Home", "End"], does: "The start or the end", modes: REVIEWING,
    act: ({ playhead }, which) => playhead.seekShare(which),
  },

  handles: {
    group: "Arranging and showing", keys: ["M"], does: "Handles: move, turn or size", modes: OPERATING,
    act: ({ handles }) => handles.nextMode(),
  },
  remove: {
    group: "Arranging and showing", keys: ["Delete"], does: "Remove what is picked", modes: OPERATING,
    act: ({ handles }) => handles.remove(),
  },
  colour: { group: "Arranging and showing", keys: ["C"], does: "Next colouring", modes: SCENE, act: nextColouring },
  help: {
    group: "Arranging and showing", keys: ["?"], does: "Keys and mouse", modes: [...SCENE, "gallery"],
    act: ({ showsHelp }) => showsHelp.set(!showsHelp.now),
  },
} satisfies Record<string, Binding>;

export const BINDINGS: Binding[] = [
  ...TOOLS.map(({ name, label, key }): Binding => ({
    group: "Instruments",
    keys: [key],
    does: label,
    modes: isInstrument(name) ? OPERATING : SCENE,
    act: ({ tools }) => tools.choose(name),
  })),
  ...Object.values(KEYS),
];
