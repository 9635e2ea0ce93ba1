// Builds elements. Strings only ever become text nodes or attribute values, never markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | Child[] | Child[][]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * Sets attributes. A false or missing value removes one, and `onclick` and the like add listeners.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Replaces an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {Children[]} children
 */
export function fill(element, ...children) {
  const present = children
    .flat(2)
    .filter((child) => child !== false && child !== null && child !== undefined);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * Like `fill`, for parts that are redrawn while someone is using them: the keyboard focus moves to
 * the control that took the place of the one that had it.
 * @param {Element} element
 * @param {Children[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  fill(element, ...children);
  if (!focused) return;
  const controls = [...element.querySelectorAll(focused.tagName)];
  const twin = controls.find((control) => control.textContent === focused.textContent);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
}

/**
 * A part of a live page that is drawn again only when what it shows has changed, so that a menu
 * open in it stays open.
 */
export function part() {
  const element = h("div");
  let drawn = "";
  /** @type {(data: unknown, draw: () => Children | Promise<Children>) => Promise<void>} */
  const update = async (data, draw) => {
    if (JSON.stringify(data) === drawn) return;
    refill(element, await draw());
    drawn = JSON.stringify(data);
  };
  return { element, update };
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * A class list from the names whose condition holds.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}
