// The parts that the screens and the keys act on.
import { Handles } from "./input/handles";
import { Ruler } from "./input/ruler";
import type { State } from "./protocol";
import { Framing } from "./scene/framing";
import { type Spot, Stage } from "./scene/stage";
import { Playhead } from "./session/playhead";
import { Session } from "./session/session";
import { ToolChoice } from "./session/tools";
import { Value } from "./session/value";

export type Mode = State["mode"];

export class Studio {
  readonly session = new Session();
  readonly tools = new ToolChoice(this.session);
  readonly playhead = new Playhead(this.session);
  readonly showsHelp = new Value(false);
  readonly stage: Stage;
  readonly framing: Framing;
  readonly ruler: Ruler;
  readonly handles: Handles;
  /** Where the pointer is, while it is over the canvas. */
  pointer: Spot | null = null;
  /** While the left button works an instrument. The camera must then keep still, or the instrument would jump. */
  isPressing = false;

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext) {
    this.stage = new Stage(canvas, context, this.session);
    this.framing = new Framing(this.stage, this.session);
    this.ruler = new Ruler(this.stage, this.session);
    this.handles = new Handles(this.stage, this.session, this.tools);
  }

  get state(): State {
    return this.session.state.now;
  }
}
