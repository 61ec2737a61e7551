// Sends a mesh of the user's own to the program, and opens it as tissue.
import type { Request } from "../protocol";
import type { Session } from "../session/session";
import { button, labelled, menu, slider } from "../widgets/controls";
import { element, say } from "../widgets/dom";
import { icon } from "../widgets/icons";
import { megabytes } from "../widgets/words";

type Units = Extract<Request, { type: "open_mesh" }>["units"];

const UNITS: Record<Units, string> = {
  mm: "Millimetres", cm: "Centimetres", m: "Metres", um: "Micrometres", in: "Inches",
};

/** Gives the name that the program has kept it under. */
async function upload(session: Session, file: File): Promise<string> {
  const query = `token=${encodeURIComponent(session.token)}&name=${encodeURIComponent(file.name)}`;
  const response = await fetch(`/mesh?${query}`, { method: "POST", body: file });
  const answer = (await response.json().catch(() => ({}))) as { name?: string; error?: string };
  if (!answer.name) throw new Error(answer.error ?? `the program answered ${response.status}`);
  return answer.name;
}

function objectionTo(file: File, session: Session): string {
  const largest = session.gallery.now?.largest_upload ?? 0;
  if (file.size === 0) return `${file.name} is empty.`;
  return file.size > largest ? `${file.name} is too large: a mesh may be up to ${megabytes(largest)}.` : "";
}

// A file that is dropped anywhere would otherwise replace the page.
function takeDrops(zone: HTMLElement, take: (file: File) => void): void {
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("inviting");
  });
  addEventListener("dragleave", () => zone.classList.remove("inviting"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("inviting");
    const file = event.dataTransfer?.files[0];
    if (!file || zone.clientWidth === 0) return;
    take(file);
    zone.scrollIntoView({ block: "center" });
  });
}

export function ownMesh(session: Session): HTMLElement {
  let file: File | null = null;
  const choice = { units: "mm" as Units, resolution: 24 };
  const complain = (text: string) => session.notice.set({ level: "error", text });
  const caption = element("strong", "", "Drop a mesh here, or choose a file");
  const picker = element("input", { type: "file", ariaLabel: "Mesh file" });
  const zone = element("label", "drop", picker, icon("upload"), caption,
    element("span", "note", "A closed surface, as STL, OBJ, PLY, FBX or GLB"));
  const units = menu("Units", (value) => (choice.units = value as Units));
  units.offer(Object.entries(UNITS));
  const resolution = slider({ label: "Resolution", unit: "voxels", scale: 1, least: 8, most: 64 }, (value) =>
    resolution.show((choice.resolution = Math.round(value))));
  resolution.show(choice.resolution);

  async function open(chosen: File): Promise<void> {
    start.disabled = true;
    try {
      session.send({ type: "open_mesh", name: await upload(session, chosen), ...choice });
    } catch (error) {
      complain(`${chosen.name} was not loaded: ${(error as Error).message}`);
    }
    start.disabled = false;
  }
  const start = button("primary", () => file && void open(file), "Open as tissue");
  start.disabled = true;

  function take(chosen: File): void {
    const objection = objectionTo(chosen, session);
    if (objection) return complain(objection);
    file = chosen;
    start.disabled = false;
    say(caption, chosen.name);
  }
  picker.onchange = () => {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = "";
  };
  takeDrops(zone, take);
  return element("div", "own-mesh", zone,
    element("div", "stack", labelled("Its units", units.element), resolution.element, start));
}
