// What covers the page while there is nothing to work on, and says why.
import type { Session } from "../session/session";
import { onChange, watch } from "../session/value";
import { button } from "../widgets/controls";
import { type Child, element, fill, show } from "../widgets/dom";
import { icon } from "../widgets/icons";

function message(emblem: Node, heading: string, ...rest: Child[]): HTMLElement {
  return element("div", "message", element("div", "emblem", emblem), element("h1", "", heading), ...rest);
}

const paragraph = (text: string) => element("p", "", text);
const spinner = () => element("div", "spinner");

function aboutLink(session: Session): HTMLElement | null {
  const reconnect = (label: string) => button("primary", () => session.connect(), label);
  switch (session.link.now) {
    case "connecting":
      return message(spinner(), "Connecting");
    case "displaced":
      return message(icon("tabs"), "The studio is open in another tab",
        paragraph("Only one tab works it at a time. Nothing was lost: the attempt carries on there."),
        reconnect("Use it here"));
    case "ended":
      return message(icon("met"), "The studio has ended", paragraph(session.farewell),
        paragraph("You can close this tab."));
    case "lost":
      return message(icon("warning"), "The connection was lost",
        paragraph("What you did is in the recording. If trocar studio is still running, you can carry on. " +
          "If it was started again, open the new address that it printed."),
        reconnect("Reconnect"));
    case "open":
      return null;
  }
}

function aboutWorld(session: Session): HTMLElement | null {
  const { mode, title, problem } = session.state.now;
  const leave = button("", () => session.send({ type: "gallery" }), "Back to the gallery");
  if (mode === "loading") return message(spinner(), title ? `Preparing ${title}` : "Preparing", leave);
  if (mode !== "failed") return null;
  return message(icon("warning"), `${title || "The scenario"} could not run`, element("pre", "", problem),
    /\.lua:\d/.test(problem) && paragraph("If the fault is in the script, mend and save it, and it will run again."),
    element("div", "row", leave, button("primary", () => session.send({ type: "reset" }), "Try again")));
}

export function curtain(session: Session): HTMLElement {
  const cover = element("div", { className: "curtain", role: "alert" });
  const draw = onChange(() => {
    const content = aboutLink(session) ?? aboutWorld(session);
    fill(cover, content);
    show(cover, content !== null);
    for (const screen of document.querySelectorAll("main")) screen.inert = content !== null;
  });
  watch([session.link, session.state], () => {
    const { mode, title, problem } = session.state.now;
    draw([session.link.now, mode, title, problem]);
  });
  return cover;
}

export function noWebGlCurtain(): HTMLElement {
  const advice = paragraph("The studio needs WebGL 2. Turn on graphics acceleration in the browser's settings, or " +
    "open this address in a recent Chrome, Edge, Firefox or Safari.");
  return element("div", { className: "curtain", role: "alert" },
    message(icon("warning"), "This browser cannot draw in 3D", advice));
}
