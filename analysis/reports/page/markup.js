// Reads what the C code left in the page, and adds keys to it. Names only ever go in as text.

/** @typedef {(number | null)[]} Values */

/** @param {ParentNode} parent @param {string} selector */
export function all(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/**
 * A list with spaces between its numbers. Anything else in it, such as "nan", is a gap.
 * @param {string | undefined} text @returns {Values}
 */
export function numbers(text = "") {
  return (text.match(/\S+/g) ?? []).map((word) => (Number.isFinite(Number(word)) ? Number(word) : null));
}

/** A colour of the style sheet. @param {string} name */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {HTMLElement} key @param {{name: string, stroke: string}[]} items */
export function fillKey(key, items) {
  key.replaceChildren(
    ...items.map(({ name, stroke }) => {
      const item = document.createElement("li");
      const swatch = document.createElement("i");
      swatch.style.color = stroke;
      item.append(swatch, name);
      return item;
    }),
  );
}

/** @param {number} value */
export function rounded(value) {
  return Number(value.toPrecision(4)).toLocaleString("en", { maximumSignificantDigits: 4 });
}
