import type { Instrument } from "../protocol";
import type { Session } from "./session";
import { Value, watch } from "./value";

/** The program knows nothing of the last two. */
type Tool = Instrument | "ruler" | "look";

/** In the order of the bar and of their keys. */
export const TOOLS: { name: Tool; label: string; key: string; use: string }[] = [
  { name: "scalpel", label: "Scalpel", key: "1", use: "Drag across the tissue to cut it." },
  { name: "forceps", label: "Forceps", key: "2", use: "Press on the tissue, and drag to lift it." },
  { name: "grasper", label: "Grasper", key: "3", use: "Press on an edge, and drag to move it." },
  { name: "scissors", label: "Scissors", key: "4", use: "Press to snip." },
  { name: "probe", label: "Probe", key: "5", use: "Press on the tissue to feel it." },
  { name: "stitch", label: "Stitch", key: "6", use: "Join one side of a wound to the other." },
  { name: "needle", label: "Needle", key: "7", use: "Take a bite, and draw the thread through." },
  { name: "ruler", label: "Ruler", key: "8", use: "Click two points, or drag from one to the other." },
  { name: "look", label: "Look", key: "0", use: "Drag to look round. Click a collider or a flow to arrange it." },
];

export const isInstrument = (tool: Tool): tool is Instrument => tool !== "ruler" && tool !== "look";

/** What the left button does. The program's word goes, whenever it says that an instrument is in hand. */
export class ToolChoice {
  readonly chosen = new Value<Tool>("look");
  private readonly bare = new Value<"ruler" | "look">("look");

  constructor(private readonly session: Session) {
    watch([session.state, this.bare], () => {
      const { mode, instrument } = session.state.now;
      if (mode === "gallery") this.bare.set("look");
      this.chosen.set(mode === "operating" && instrument !== "none" ? instrument : this.bare.now);
    });
  }

  choose(tool: Tool): void {
    if (this.session.state.now.mode === "operating") {
      this.session.send({ type: "instrument", name: isInstrument(tool) ? tool : "none" });
    }
    this.bare.set(tool === "ruler" ? tool : "look");
  }
}
