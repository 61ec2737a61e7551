import type { Session } from "../session/session";
import { onChange } from "../session/value";
import { button } from "../widgets/controls";
import { element } from "../widgets/dom";
import { icon } from "../widgets/icons";

/** An error stays until it is dismissed. */
const LIFE_MS = { info: 7000, warning: 12000 };
const MOST_PASSING = 3;

export function toasts(session: Session): HTMLElement {
  const tray = element("div", { className: "toasts", role: "log" });
  session.notice.listen(() => {
    if (!session.notice.now) return;
    const { level, text } = session.notice.now;
    for (const older of [...tray.children]) if (older.textContent === text) older.remove();
    const dismiss = button("quiet square", () => toast.remove(), icon("close"));
    dismiss.ariaLabel = "Dismiss";
    const toast = element("div", `toast ${level}`, element("p", "", text), dismiss);
    tray.append(toast);
    for (const older of [...tray.querySelectorAll(".toast:not(.error)")].slice(0, -MOST_PASSING)) older.remove();
    if (level !== "error") setTimeout(() => toast.remove(), LIFE_MS[level]);
  });
  // A warning is about the world that it came from.
  const leaveWorld = onChange(() => tray.querySelectorAll(".warning").forEach((toast) => toast.remove()));
  session.state.listen(() => leaveWorld(session.state.now.serial));
  return tray;
}
