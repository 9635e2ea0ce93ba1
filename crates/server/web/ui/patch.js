// Makes the document match a description of it, and changes no more than it must.
//
// An element lasts for as long as its key, or else its place among its siblings, is the same. So its
// focus, its scroll position and whatever is open or half typed in it last too.

/** @import { Attributes, Child, Described } from "./dom.js" */
/** @typedef {{ node: Element | Text, attributes: Attributes, events: string[], children: Map<string, Mounted> }} Mounted */

/** These are set after an element's children, since a `select` needs its options first. */
const PROPERTIES = ["value", "checked"];
const NOT_ATTRIBUTES = new Set(["key", "style", "onmount", ...PROPERTIES]);

export class Patcher {
  #root;
  #afterEvent;
  /** @type {Map<string, Mounted>} */
  #mounted = new Map();
  /** @type {(() => void)[]} */
  #mountHooks = [];

  /**
   * @param {Element} root
   * @param {() => void} afterEvent called after each handler, which may have changed what is shown
   */
  constructor(root, afterEvent) {
    this.#root = root;
    this.#afterEvent = afterEvent;
  }

  /** @param {Child[]} children */
  patch(children) {
    this.#mounted = this.#patchChildren(this.#root, this.#mounted, children);
    for (const hook of this.#mountHooks.splice(0)) hook();
  }

  /**
   * @param {Element} parent
   * @param {Map<string, Mounted>} before
   * @param {Child[]} children
   */
  #patchChildren(parent, before, children) {
    const wanted = byKey(children, "", new Map());
    for (const [key, { node }] of before) {
      if (!wanted.has(key)) node.remove();
    }
    /** @type {Map<string, Mounted>} */
    const after = new Map();
    let next = parent.firstChild;
    for (const [key, child] of wanted) {
      const mounted = before.get(key) ?? this.#create(child);
      this.#update(mounted, child);
      if (mounted.node === next) next = next.nextSibling;
      else parent.insertBefore(mounted.node, next);
      after.set(key, mounted);
    }
    return after;
  }

  /**
   * @param {Described | string} child
   * @returns {Mounted}
   */
  #create(child) {
    if (typeof child === "string")
      return { node: new Text(), attributes: {}, events: [], children: new Map() };
    const element = document.createElementNS(child.namespace, child.tag);
    const { onmount } = child.attributes;
    if (onmount) this.#mountHooks.push(() => onmount(element));
    return { node: element, attributes: {}, events: [], children: new Map() };
  }

  /**
   * @param {Mounted} mounted
   * @param {Described | string} child
   */
  #update(mounted, child) {
    const { node } = mounted;
    if (node instanceof Text || typeof child === "string") {
      if (node.textContent !== child) node.textContent = String(child);
      return;
    }
    const before = mounted.attributes;
    const after = child.attributes;
    mounted.attributes = after;
    for (const name of Object.keys({ ...before, ...after })) {
      if (NOT_ATTRIBUTES.has(name) || before[name] === after[name]) continue;
      if (name.startsWith("on")) this.#listen(mounted, name);
      else setAttribute(node, name, after[name]);
    }
    if (node instanceof HTMLElement) setStyle(node, before.style ?? {}, after.style ?? {});
    mounted.children = this.#patchChildren(node, mounted.children, child.children);
    for (const name of PROPERTIES.filter((name) => name in after)) {
      const shown = /** @type {unknown} */ (Reflect.get(node, name));
      if (shown !== after[name]) Reflect.set(node, name, after[name]);
    }
  }

  /**
   * One listener serves an element for life, and calls whichever handler it has at the time.
   * @param {Mounted} mounted
   * @param {string} name such as `onclick`
   */
  #listen(mounted, name) {
    if (mounted.events.includes(name)) return;
    mounted.events.push(name);
    mounted.node.addEventListener(name.slice("on".length), (event) => {
      const handler = /** @type {((event: Event) => unknown) | undefined} */ (mounted.attributes[name]);
      // A handler answers false if it has changed nothing, so that a moving pointer draws nothing.
      if (handler && handler(event) !== false) this.#afterEvent();
    });
  }
}

/**
 * Flattens children. One that is left out keeps its place, so that those after it keep their keys.
 * @param {ArrayLike<Child>} children
 * @param {string} path
 * @param {Map<string, Described | string>} found
 */
function byKey(children, path, found) {
  for (let index = 0; index < children.length; index++) {
    const child = children[index];
    if (child === false || child === null || child === undefined || child === "") continue;
    if (typeof child !== "object") found.set(`${path}${index}`, String(child));
    else if (!("tag" in child)) byKey(child, `${path}${index}.`, found);
    else if (child.attributes.key === undefined) found.set(`${path}${index} ${child.tag}`, child);
    else found.set(`${path}${child.tag} ${child.attributes.key}`, child);
  }
  return found;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else if (value === true) element.setAttribute(name, name.startsWith("aria-") ? "true" : "");
  else element.setAttribute(name, String(value));
}

/**
 * The content security policy allows no `style` attribute.
 * @param {HTMLElement} element
 * @param {Record<string, string>} before
 * @param {Record<string, string>} after
 */
function setStyle(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    if (before[name] !== after[name]) element.style.setProperty(name, after[name] ?? "");
  }
}
