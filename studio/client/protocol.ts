// What the page and the program say to each other over the WebSocket at /socket?token=TOKEN. Units are SI, angles are
// in degrees, and y is up. Text messages are JSON, and binary ones are frames.

export type Vec = [number, number, number];
/** w, x, y, z */
type Rotation = [number, number, number, number];

export type Instrument = "scalpel" | "forceps" | "grasper" | "scissors" | "probe" | "stitch" | "needle";
export type Colouring = "tissue" | "piece" | "strain" | "stress" | "speed" | "fill" | "distance";
export type Layer = "lattice" | "nodes" | "broken_edges" | "forces" | "sweep" | "bounds" | "particles" | "axes";
type Phase = "down" | "move" | "up";
export type Shape = "sphere" | "capsule" | "box";
export type MaterialKey = "young" | "poisson" | "density" | "stiffening" | "damping" | "toughness" | "mass_scale";

export type Request =
  /** After each frame is drawn. No more than two frames are ever unanswered. */
  | { type: "drawn" }
  /** Each of these five first completes the recording of any attempt in progress. */
  | { type: "gallery" }
  | { type: "open"; scenario: string; trainee?: string; demonstrate?: boolean }
  | { type: "open_mesh"; name: string; units: "m" | "cm" | "mm" | "um" | "in"; resolution: number }
  | { type: "reset" }
  | { type: "review"; recording: string; beside?: string }
  /** Completes the attempt, and reviews it. */
  | { type: "finish" }
  /** Stops a running script; or in a review, starts a new attempt from the step that is shown. */
  | { type: "take_over" }
  | { type: "save_lua" }
  /** `speed` is from 0.05 to 1. In a review, it plays while it is not paused. */
  | { type: "pace"; paused?: boolean; speed?: number }
  | { type: "step" }
  | { type: "seek"; step: number }
  /** "distance" needs a second recording. */
  | { type: "view"; colour?: Colouring; layers?: Layer[]; surface?: boolean }
  /** It sizes arrows and the thinnest threads. `focal` is in pixels. */
  | { type: "camera"; eye: Vec; target: Vec; focal: number }
  | { type: "instrument"; name: Instrument | "none" }
  | { type: "set"; key: string; value: number }
  /** The ray under the pointer, and the screen's right. A frame's `input` is the last `serial` that has had effect. */
  | { type: "pointer"; phase: Phase; from: Vec; along: Vec; right: Vec; shift: boolean; serial: number }
  /** Turns forceps or a grasper that are holding. */
  | { type: "turn"; axis: Vec; degrees: number }
  /** Acts on the chosen instrument. The last two are the needle's. */
  | { type: "act"; action: "let_go" | "lock_thread" | "new_thread" }
  /** Each appears above the tissue. */
  | { type: "add"; what: "collider" | "flow"; shape: Shape }
  | { type: "add"; what: "strand" }
  | { type: "place"; what: "collider" | "flow"; id: number; at?: Vec; rotation?: Rotation; size?: Vec; speed?: number }
  | { type: "remove"; what: "collider" | "flow"; id: number }
  | { type: "material"; id: number; key: MaterialKey; value: number }
  /** From 1 to 16 values, spread evenly from root to tip. */
  | { type: "curve"; id: number; key: string; values: number[] };

export interface Scenario {
  /** Such as "tasks/incision" or "wedge". */
  id: string;
  kind: "task" | "practice" | "experiment" | "own";
  title: string;
  brief: string;
}

export interface Gallery {
  type: "gallery";
  scenarios: Scenario[];
  /** Newest first. `modified` is in seconds since 1970. */
  recordings: { name: string; modified: number }[];
  folder: string;
  /** In bytes, for POST /mesh?token=TOKEN&name=NAME, whose answer is `{ name }` for "open_mesh", or `{ error }`. */
  largest_upload: number;
}

/** A switch has the unit "switch", and the value 0 or 1. */
export interface Setting {
  key: string;
  instrument: Instrument;
  label: string;
  unit: "m" | "degrees" | "N" | "switch";
  value: number;
  least: number;
  most: number;
}

/** `size` is its bounding box's. A sphere takes its x; a capsule, along y, its x and y. A flow runs along its x. */
export interface Placed {
  what: "collider" | "flow";
  id: number;
  name: string;
  shape: Shape;
  at: Vec;
  rotation: Rotation;
  size: Vec;
  speed?: number;
}

/** Sent whenever it changes. */
export interface State {
  type: "state";
  /** A script runs while it is "watching". "failed" waits for the script to be mended, and `problem` says why. */
  mode: "gallery" | "loading" | "watching" | "operating" | "reviewing" | "failed";
  /** It changes with each world that is opened. */
  serial: number;
  title: string;
  brief: string;
  problem: string;
  recording: string;
  has_task: boolean;
  paused: boolean;
  speed: number;
  colour: Colouring;
  layers: Layer[];
  surface: boolean;
  instrument: Instrument | "none";
  /** Those that the task hands the trainee. */
  suggested: Instrument[];
  settings: Setting[];
  placed: Placed[];
  tissues: { id: number; name: string; material: Record<MaterialKey, number> }[];
  /** Each curve has 16 values. */
  fabrics: { id: number; name: string; curves: Record<string, number[]> }[];
  /** Empty without --igtl. */
  tracker: string;
}

export interface Criterion {
  label: string;
  met: boolean;
  critical: boolean;
  /** These two are worded, with their units. */
  value: string;
  limits: string;
  worth: number;
  lost: number;
  advice: string;
  step: number | null;
}

export interface Reviewed {
  name: string;
  task: string;
  trainee: string;
  synthetic: boolean;
  hash: string;
  steps: number;
  /** Where its task starts. The second recording is shown as many steps after its own. */
  first_step: number;
  /** Null if it has no rubric, and `ungraded` then says why. */
  grade: { score: number; pass: number; passed: boolean; criteria: Criterion[] } | null;
  ungraded: string;
  /** In order of time. */
  marks: { step: number; kind: "error" | "event"; text: string }[];
  /** For each instrument, thinned so as to keep the peaks. `time` is by the wall clock, from the start of the task. */
  forces: { name: string; step: number[]; time: number[]; force: number[] }[];
}

export type Message =
  | Gallery
  | State
  | { type: "review"; recordings: Reviewed[] }
  | { type: "notice"; level: "info" | "warning" | "error"; text: string }
  /** The socket closes after these two: another tab has taken over, or the program is ending. */
  | { type: "displaced" }
  | { type: "ended"; text: string };

/**
 * A frame is a little-endian 32-bit length, that many bytes of JSON, and then its arrays. An array that is as it was in
 * the last frame on this socket is left out, and one that has emptied is sent empty. Offsets are from the end of the
 * JSON, and are multiples of four from the start of the frame.
 *
 * Names start with the pane, as in "0/body2/position". Colours are sRGB bytes, as RGBA.
 *
 * | Name                             | Type    | Holds                                                             |
 * |----------------------------------|---------|-------------------------------------------------------------------|
 * | bodyN/position, normal, rest     | float32 | Three a vertex. `rest` is where it was when the body was made     |
 * | bodyN/depth                      | float32 | Two a vertex: its depth for layers, and 1 if it is on a cut wall  |
 * | bodyN/colour                     | uint8   | For each vertex, or empty if the colouring is "tissue"            |
 * | bodyN/index                      | uint32  | Triangles, anticlockwise. Empty if the surface is hidden          |
 * | bodyN/regions                    | float32 | 24 for each region, as below                                      |
 * | props/position, normal, colour   |         | Likewise, for all else that is solid                              |
 * | props/steel, satin, plain, floor | uint32  | Triangles, by finish                                              |
 * | lines/position, colour           |         | Pairs of vertices                                                 |
 * | xray/position, colour            |         | Likewise, but faintly seen through what hides them                |
 * | dots/position, colour            |         | Points                                                            |
 *
 * A region is: kind (0 the body's own, 1 a layer, 2 an inclusion, 3 an ellipsoid one), texture (0 organ, 1 skin, 2 fat,
 * 3 muscle), the depth that a layer reaches, radius; its colour in linear light, 0; centre, 0; half size, 0; and its
 * own x, 0; and y, 0. An inclusion is the box of that half size, swollen by the radius, or the ellipsoid that fills
 * that. A place is in the last inclusion that holds it, or else the first layer that reaches past it, or else the body.
 */
export interface FrameHeader {
  /** The state's. */
  serial: number;
  input: number;
  arrays: Record<string, [offset: number, bytes: number]>;
  panes: Pane[];
  /** Of the colour bar, with its colours from low to high as "#rrggbb". */
  legend?: { title: string; low: number; high: number; colours: string[] };
  /** Simulated time over wall time, lately. It is `behind` if that is under what was asked for. */
  pace: number;
  behind: boolean;
  step_seconds: number;
  /** In a review: the step shown is not yet the one that was asked for. */
  seeking?: boolean;
  /** While operating. `state` is a few words, and `hint` says what to do next. */
  hand?: { state: string; hint: string; force: number; holding: Instrument[] };
  /** The task's time so far, by the wall clock. It starts at the first press. */
  clock?: number;
}

export interface Pane {
  step: number;
  time: number;
  substeps: number;
  pieces: number;
  /** Round the tissue and the fabrics. */
  min: Vec;
  max: Vec;
  /** Body N is the Nth. */
  bodies: { name: string; min: Vec; max: Vec }[];
  labels: { at: Vec; text: string; colour: string }[];
}
