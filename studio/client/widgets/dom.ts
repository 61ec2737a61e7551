// Builds the page. A string that is given as a child only ever becomes text.

export type Child = Node | string | null | false;
type Tag = keyof HTMLElementTagNameMap;
type Properties<T extends Tag> = Partial<Omit<HTMLElementTagNameMap[T], "innerHTML" | "outerHTML">>;

const present = (children: Child[]) => children.filter((child) => child !== null && child !== false);

/** A string in place of the properties is the class. */
export function element<T extends Tag>(
  tag: T,
  properties: Properties<T> | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[T] {
  const made = document.createElement(tag);
  Object.assign(made, typeof properties === "string" ? properties && { className: properties } : properties);
  made.append(...present(children));
  return made;
}

export function shape<T extends keyof SVGElementTagNameMap>(
  tag: T,
  attributes: Record<string, string | number>,
  ...children: Node[]
): SVGElementTagNameMap[T] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

export function setAttributes(target: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) target.setAttribute(name, String(value));
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

/** Leaves the page alone if the text is as it was, which matters for what is set at every frame. */
export function say(target: Element, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function show(target: Element, isShown: boolean): void {
  target.toggleAttribute("hidden", !isShown);
}

/** Calls `follow` with the pointer's place across and down an element, from 0 to 1, throughout each drag on it. */
export function onDrag(target: Element, follow: (x: number, y: number) => void, end?: () => void): void {
  const report = ({ clientX, clientY }: PointerEvent) => {
    const { left, top, width, height } = target.getBoundingClientRect();
    const clamp = (share: number) => Math.min(Math.max(share, 0), 1);
    follow(clamp((clientX - left) / width), clamp((clientY - top) / height));
  };
  const listen = (name: string, listener: (event: PointerEvent) => void) =>
    target.addEventListener(name, (event) => listener(event as PointerEvent));
  listen("pointerdown", (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    report(event);
  });
  listen("pointermove", (event) => target.hasPointerCapture(event.pointerId) && report(event));
  listen("lostpointercapture", () => end?.());
}
