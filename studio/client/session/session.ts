// The socket, and all that the program has said over it.
import type { FrameHeader, Gallery, Message, Request, Reviewed, State } from "../protocol";
import { FrameArrays } from "./frames";
import { Value } from "./value";

type Link = "connecting" | "open" | "displaced" | "ended" | "lost";
type Notice = Omit<Extract<Message, { type: "notice" }>, "type">;

const FIRST_STATE: State = {
  type: "state",
  mode: "loading",
  serial: -1,
  title: "",
  brief: "",
  problem: "",
  recording: "",
  has_task: false,
  paused: false,
  speed: 1,
  colour: "tissue",
  layers: [],
  surface: true,
  instrument: "none",
  suggested: [],
  settings: [],
  placed: [],
  tissues: [],
  fabrics: [],
  tracker: "",
};

export class Session {
  readonly token = new URLSearchParams(location.search).get("token") ?? "";
  readonly link = new Value<Link>("connecting");
  readonly state = new Value(FIRST_STATE);
  readonly gallery = new Value<Gallery | null>(null);
  readonly reviewed = new Value<Reviewed[]>([]);
  readonly notice = new Value<Notice | null>(null);
  /** Null until a frame of the state's world has come. */
  readonly frame = new Value<FrameHeader | null>(null);
  readonly arrays = new FrameArrays();
  /** What the program said as it ended. */
  farewell = "";

  private socket: WebSocket | null = null;
  private latest: FrameHeader | null = null;
  private unanswered = 0;

  connect(): void {
    this.arrays.clear();
    this.latest = null;
    this.unanswered = 0;
    this.link.set("connecting");
    const socket = new WebSocket(`ws://${location.host}/socket?token=${encodeURIComponent(this.token)}`);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.link.set("open");
    socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      if (socket !== this.socket) return;
      if (typeof data === "string") this.hear(JSON.parse(data) as Message);
      else this.takeFrame(data);
    };
    socket.onclose = () => {
      if (socket === this.socket) this.hangUp("lost");
    };
  }

  send(request: Request): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  /** Asks for more frames, once those that have come are drawn or passed over. */
  answerFrames(): void {
    for (; this.unanswered > 0; this.unanswered--) this.send({ type: "drawn" });
  }

  private hangUp(reason: Link): void {
    this.socket = null;
    this.link.set(reason);
  }

  private takeFrame(data: ArrayBuffer): void {
    this.unanswered++;
    this.latest = this.arrays.take(data);
    if (this.latest.serial === this.state.now.serial) this.frame.set(this.latest);
    else this.answerFrames();
  }

  private takeState(state: State): void {
    if (state.serial !== this.state.now.serial) this.frame.set(null);
    this.state.set(state);
    if (this.latest?.serial === state.serial) this.frame.set(this.latest);
  }

  private hear(message: Message): void {
    switch (message.type) {
      case "state":
        return this.takeState(message);
      case "gallery":
        return this.gallery.set(message);
      case "review":
        return this.reviewed.set(message.recordings);
      case "notice":
        return this.notice.set(message);
      case "displaced":
        return this.hangUp("displaced");
      case "ended":
        this.farewell = message.text;
        return this.hangUp("ended");
    }
  }
}
