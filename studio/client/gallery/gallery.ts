// The first screen: what there is to do, and what has been done.
import { KEYS } from "../input/bindings";
import type { Scenario } from "../protocol";
import type { Session } from "../session/session";
import { onChange, watch } from "../session/value";
import type { Studio } from "../studio";
import { keyButton, labelled } from "../widgets/controls";
import { element, fill, show } from "../widgets/dom";
import { icon } from "../widgets/icons";
import { card } from "./cards";
import { ownMesh } from "./own_mesh";
import { recordingList } from "./recordings";

const MOST_NAME_LETTERS = 60;

function shelf(heading: string, about: string, content: HTMLElement): HTMLElement {
  const header = element("header", "", element("h2", "", heading), element("p", "", about));
  return element("section", "shelf", header, content);
}

function scenarioShelf(session: Session, kind: Scenario["kind"], words: [string, string], name: HTMLInputElement) {
  const cards = element("div", `cards ${kind}`);
  const section = shelf(...words, cards);
  const draw = onChange((scenarios: Scenario[]) => {
    show(section, scenarios.length > 0);
    fill(cards, ...scenarios.map((scenario) => card(scenario, (demonstrate) => {
      const trainee = demonstrate ? "" : name.value.trim();
      session.send({ type: "open", scenario: scenario.id, demonstrate, ...(trainee ? { trainee } : {}) });
    })));
  });
  watch([session.gallery], () => draw(session.gallery.now?.scenarios.filter((one) => one.kind === kind) ?? []));
  return section;
}

export function galleryScreen(studio: Studio): HTMLElement {
  const { session } = studio;
  const name = element("input", { type: "text", placeholder: "Your name (optional)", maxLength: MOST_NAME_LETTERS });
  const scenarios = (kind: Scenario["kind"], ...words: [string, string]) => scenarioShelf(session, kind, words, name);
  const screen = element("main", "gallery",
    element("header", "top",
      element("h1", "brand", icon("mark"), "Trocar", element("span", "", "studio")),
      element("span", "spring"), labelled("Trainee", name), keyButton(studio, KEYS.help, "quiet square", icon("help"))),
    element("div", "scroller", element("div", "shelves",
      scenarios("task", "Tasks", "Each attempt is recorded and graded, and you can review it step by step."),
      scenarios("practice", "Practice", "Every instrument, with no clock and no grade."),
      scenarios("own", "Your scenarios", "Each runs again when you save its script."),
      shelf("Recordings", "Review an attempt, compare two, or take over from any moment.", recordingList(session)),
      shelf("Your own mesh", "Turn an organ's surface into tissue that you can cut.", ownMesh(session)),
      scenarios("experiment", "Experiments", "Scripts that show what the engine does. Take over at any time."))));
  watch([session.state], () => show(screen, studio.state.mode === "gallery"));
  return screen;
}
