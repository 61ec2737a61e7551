import type { FrameHeader } from "../protocol";
import type { Session } from "../session/session";
import { onChange, watch } from "../session/value";
import { element, fill, show } from "../widgets/dom";
import { figures } from "../widgets/words";

export function legend(session: Session): HTMLElement {
  const box = element("div", "legend floating");
  const draw = onChange((scale: FrameHeader["legend"]) => {
    show(box, Boolean(scale));
    if (!scale) return;
    const bar = element("div", "ramp");
    bar.style.backgroundImage = `linear-gradient(to right, ${scale.colours.join(", ")})`;
    const ticks = [scale.low, (scale.low + scale.high) / 2, scale.high].map((at) => element("span", "", figures(at)));
    fill(box, element("div", "", scale.title), bar, element("div", "ticks", ...ticks));
  });
  watch([session.frame], () => draw(session.frame.now?.legend));
  return box;
}
