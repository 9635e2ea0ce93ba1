// Describes elements, for patch.js to make. Strings only ever become text or attribute values, never markup.

/**
 * `key` tells an element from its siblings in a list. `value` and `checked` are kept as given, whatever
 * is typed or ticked. Anything else is an attribute, which a false or missing value leaves out.
 * @typedef {{
 *   key?: string | number,
 *   style?: Record<string, string>,
 *   onmount?: (element: Element) => void,
 *   onclick?: (event: MouseEvent) => unknown,
 *   onkeydown?: (event: KeyboardEvent) => unknown,
 *   oninput?: (event: Event) => unknown,
 *   onchange?: (event: Event) => unknown,
 *   ontoggle?: (event: Event) => unknown,
 *   onsubmit?: (event: Event) => unknown,
 *   onpointerdown?: (event: PointerEvent) => unknown,
 *   onpointermove?: (event: PointerEvent) => unknown,
 *   onpointerover?: (event: PointerEvent) => unknown,
 *   onfocusin?: (event: FocusEvent) => unknown,
 *   [name: string]: unknown,
 * }} Attributes
 */

/** @typedef {{ namespace: string, tag: string, attributes: Attributes, children: Child[] }} Described */
/** @typedef {Described | string | number | false | null | undefined | ChildList} Child */
/** @typedef {{ readonly [index: number]: Child, length: number, slice(): ChildList }} ChildList An array of them. */

/**
 * An HTML element.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Described}
 */
export function h(tag, attributes = {}, ...children) {
  return { namespace: "http://www.w3.org/1999/xhtml", tag, attributes, children };
}

/**
 * An SVG element.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {Described}
 */
export function svg(tag, attributes = {}, ...children) {
  return { namespace: "http://www.w3.org/2000/svg", tag, attributes, children };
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
