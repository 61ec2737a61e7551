import { galleryScreen } from "./gallery/gallery";
import { listenToKeys } from "./input/keyboard";
import { Pointer } from "./input/pointer";
import { curtain, noWebGlCurtain } from "./shell/curtain";
import { helpDialog } from "./shell/help";
import { toasts } from "./shell/toasts";
import { workspace } from "./shell/workspace";
import { Studio } from "./studio";
import { element } from "./widgets/dom";

const canvas = element("canvas", { tabIndex: 0, ariaLabel: "The tissue and the instruments" });
const context = canvas.getContext("webgl2", { antialias: true, powerPreference: "high-performance" });
if (context) {
  const studio = new Studio(canvas, context);
  const { session } = studio;
  document.body.append(galleryScreen(studio), workspace(studio), curtain(session), toasts(session), helpDialog(studio));
  new Pointer(studio).listen();
  listenToKeys(studio);
  session.connect();
} else {
  // It does not connect, since that would displace a tab that works.
  document.body.append(noWebGlCurtain());
}
