// Pause, single step and slow motion.
import { KEYS, SPEEDS } from "../input/bindings";
import { onChange, watch } from "../session/value";
import type { Studio } from "../studio";
import { keyButton, menu } from "../widgets/controls";
import { element, fill } from "../widgets/dom";
import { icon } from "../widgets/icons";

export function transport(studio: Studio): HTMLElement {
  const { session } = studio;
  const pause = keyButton(studio, KEYS.pause, "quiet square");
  const speed = menu("Speed", (value) => session.send({ type: "pace", speed: Number(value) }));
  speed.element.title = `${KEYS.speed.does} (${KEYS.speed.keys.join(" and ")})`;
  speed.offer(SPEEDS.map((value) => [String(value), `${value}×`]));
  const showPaused = onChange((isPaused: boolean) => {
    fill(pause, icon(isPaused ? "play" : "pause"));
    pause.ariaLabel = isPaused ? "Play" : "Pause";
  });
  watch([session.state], () => {
    const error = (value: number) => Math.abs(value - studio.state.speed);
    showPaused(studio.state.paused);
    speed.show(String(SPEEDS.reduce((best, value) => (error(value) < error(best) ? value : best))));
  });
  return element("div", "transport", pause, keyButton(studio, KEYS.step, "quiet square", icon("step")), speed.element);
}
