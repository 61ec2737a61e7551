import { shape } from "./dom";

// Strokes on a square of 24.
const PATHS = {
  scalpel: "M3 21c5 0 8.5-2 10-5l-2.5-2.5zM10.5 13.5l9-9.5a1.5 1.5 0 0 1 2 2L13 16",
  forceps: "M20.5 3.5C15 6 9 11.5 3.5 17.5M20.5 3.5C18 9 12.5 15 6.5 20.5M20.5 3.5l-4 4",
  grasper: "M21 3l-9.5 9.5M11.5 12.5l-4-1L3 14M11.5 12.5l1 4L10 21M13 8.5l2.5 2.5",
  scissors: "M4 20L15.5 7M4 11l13 4.5M15 5.5a2.5 2.5 0 1 0 0-.1M17 16.5a2.5 2.5 0 1 0 0-.1",
  probe: "M21 3l-9.5 9.5M4 16a4.3 4.3 0 1 0 0-.1",
  stitch: "M3 12h18M7 7.5v9M12 7.5v9M17 7.5v9",
  needle: "M3 9a7 7 0 0 0 14 1M17 10c0-3-3-3.5-2-5.5s5-1.5 6 1.5M3 9l2 2",
  ruler: "M3 16L16 3l5 5L8 21zM7 12l2 2M10 9l2 2M13 6l2 2",
  look: "M2.5 12C5 7.5 8.5 5.5 12 5.5s7 2 9.5 6.5c-2.5 4.5-6 6.5-9.5 6.5S5 16.5 2.5 12z" +
    "M9 12a3 3 0 1 0 0-.1",
  play: "M8 5.5v13L18.5 12z",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  step: "M6 6v12l9-6zM18 6v12",
  reset: "M4.5 12a7.5 7.5 0 1 0 2.5-5.6L4.5 9M4.5 4.5V9H9",
  back: "M14.5 6l-6 6 6 6",
  home: "M4 11.5L12 4.5l8 7M6.5 9.5v10h11v-10",
  frame: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  help: "M2 12a10 10 0 1 0 0-.1M9.2 9.6a2.8 2.8 0 1 1 4.2 2.4c-.9.5-1.4 1-1.4 1.9M12 17.2v.01",
  close: "M6.5 6.5l11 11M17.5 6.5l-11 11",
  met: "M5.5 12.5l4.5 4.5 8.5-9.5",
  warning: "M12 4L2.5 20h19zM12 10v4.5M12 17.2v.01",
  upload: "M12 15V4M7.5 8.5L12 4l4.5 4.5M4.5 15v4.5h15V15",
  block: "M12 3.5l8 4v9l-8 4-8-4v-9zM4 7.5l8 4 8-4M12 11.5v9",
  tabs: "M8.5 8.5h12v11h-12zM15.5 8.5v-4h-12v11h5",
  mark: "M3.5 20.5L14 9l2 2zM15 8l4.5-4.5 2 2L17 10",
};

type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGSVGElement {
  const path = shape("path", { d: PATHS[name] });
  return shape("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}
