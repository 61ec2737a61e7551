// The screen that operating, watching and reviewing share.
import { arrangePanel } from "../operate/arrange";
import { curvesPanel } from "../operate/curves";
import { instrumentBar } from "../operate/instrument_bar";
import { instrumentPanel } from "../operate/instrument_panel";
import { materialsPanel } from "../operate/materials";
import { readouts, taskPanel } from "../operate/status";
import { comparePanel } from "../review/compare";
import { gradePanel } from "../review/grade";
import { momentsPanel } from "../review/moments";
import { timeline } from "../review/timeline";
import { watch } from "../session/value";
import type { Mode, Studio } from "../studio";
import { caption } from "../viewport/caption";
import { displayPanel } from "../viewport/display";
import { labels } from "../viewport/labels";
import { legend } from "../viewport/legend";
import { viewButtons } from "../viewport/view_buttons";
import { element, show } from "../widgets/dom";
import { header } from "./header";

export function workspace(studio: Studio): HTMLElement {
  const { session, stage, tools } = studio;
  const onlyIn = (modes: Mode[], ...parts: HTMLElement[]) => {
    const group = element("div", "group", ...parts);
    watch([session.state], () => show(group, modes.includes(studio.state.mode)));
    return group;
  };
  const viewport = element("div", "viewport",
    stage.canvas, labels(studio), instrumentBar(studio), viewButtons(studio), legend(session), caption(studio));
  const panel = element("aside", "panel",
    element("div", "scroller",
      onlyIn(["operating", "watching"], taskPanel(session)),
      onlyIn(["operating"], instrumentPanel(studio), arrangePanel(studio)),
      onlyIn(["operating", "watching"], materialsPanel(session), curvesPanel(session)),
      onlyIn(["reviewing"], gradePanel(studio), comparePanel(session), momentsPanel(studio)),
      displayPanel(studio)),
    onlyIn(["operating", "watching"], readouts(session)));
  const screen = element("main", "workspace", header(studio), viewport, onlyIn(["reviewing"], timeline(studio)), panel);
  watch([session.state, tools.chosen], () => {
    show(screen, studio.state.mode !== "gallery" && studio.state.serial >= 0);
    screen.dataset.mode = studio.state.mode;
    viewport.dataset.tool = tools.chosen.now;
  });
  // The last world's picture must not pass for the new one's.
  watch([session.frame], () => session.frame.now ?? viewport.classList.add("waiting"));
  stage.painted.listen(() => session.frame.now && viewport.classList.remove("waiting"));
  return screen;
}
