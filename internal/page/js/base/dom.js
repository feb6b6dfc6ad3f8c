// The document as it is drawn, through shadow roots and slots.

import { closedRoots } from "./registry.js";

/**
 * Reads a property past the fields of a form, which shadow it if they bear its name.
 * @template {keyof HTMLElement} K
 * @param {Node} node
 * @param {K} name
 * @returns {HTMLElement[K]}
 */
export function own(node, name) {
  return node instanceof HTMLFormElement
    ? Reflect.get(HTMLElement.prototype, name, node)
    : /** @type {HTMLElement} */ (node)[name];
}

/**
 * As `own`, but several times quicker, for what is read of every node.
 * @template {Node} N
 * @template {keyof N & string} K
 * @param {N} prototype
 * @param {K} name
 * @returns {(node: N) => N[K]}
 */
function getter(prototype, name) {
  return Function.prototype.call.bind(/** @type {any} */ (Object.getOwnPropertyDescriptor(prototype, name)).get);
}

export const parentNodeOf = getter(Node.prototype, "parentNode");
const firstChildOf = getter(Node.prototype, "firstChild");
const nextSiblingOf = getter(Node.prototype, "nextSibling");
const previousSiblingOf = getter(Node.prototype, "previousSibling");
const openRootOf = getter(Element.prototype, "shadowRoot");
export const tagOf = getter(Element.prototype, "localName");

/** @param {Element} element */
export function rootOf(element) {
  return openRootOf(element) ?? closedRoots.get(element) ?? null;
}

/**
 * The element that a node is drawn inside: its slot, its parent, or the host of its shadow root.
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = parentNodeOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const root = rootOf(parent);
  if (!root) return parent;
  return (
    own(node, "assignedSlot") ??
    [...root.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node)) ??
    parent
  );
}

/**
 * The nodes that are drawn inside an element.
 * @param {Element} element
 * @returns {Node[]}
 */
export function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  for (let node = firstChildOf(rootOf(element) ?? element); node; node = nextSiblingOf(node)) assigned.push(node);
  return assigned;
}

/**
 * The nodes that are drawn on one side of an element, the nearest first. It does not list all that the parent holds,
 * which may be a table's every row.
 * @param {Element} element
 * @param {boolean} forwards
 * @param {number} most
 */
export function siblingsOf(element, forwards, most) {
  const parent = parentOf(element);
  if (parent instanceof HTMLSlotElement) {
    const all = forwards ? childrenOf(parent) : childrenOf(parent).reverse();
    return all.slice(all.indexOf(element) + 1).slice(0, most);
  }
  const step = forwards ? nextSiblingOf : previousSiblingOf;
  const siblings = [];
  for (let node = step(element); node && siblings.length < most; node = step(node)) siblings.push(node);
  return siblings;
}

/**
 * @param {Element} box
 * @returns {Element[]} all that is drawn inside it
 */
export function partsOf(box) {
  return childrenOf(box).flatMap((child) =>
    child instanceof Element && !matches(child, "option") ? [child, ...partsOf(child)] : [],
  );
}

/**
 * @param {Node | null} node
 * @param {Element} ancestor
 */
export function isWithin(node, ancestor) {
  while (node && node !== ancestor) node = parentOf(node);
  return node !== null;
}

/**
 * The nearest element that matches, across shadow roots.
 * @param {Element | null} element
 * @param {string} selector
 */
export function closest(element, selector) {
  while (element && !Element.prototype.matches.call(element, selector)) element = parentOf(element);
  return element;
}

/** The focused element, inside whatever shadow roots. */
export function focusedElement() {
  let element = document.activeElement;
  for (let inner; element && (inner = rootOf(element)?.activeElement);) element = inner;
  return element;
}

/**
 * What a click at a point of the viewport would hit.
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  for (
    let inner;
    element && (inner = rootOf(element)?.elementFromPoint(x, y)) && inner !== element && isWithin(inner, element);
  )
    element = inner;
  return element;
}

/** @param {Element} element */
export function boxOf(element) {
  return Element.prototype.getBoundingClientRect.call(element);
}

// A form's fields shadow its methods if they bear their names, so these are taken from the prototype.

/** @type {(element: Element, name: string) => string | null} */
export const attribute = Function.prototype.call.bind(Element.prototype.getAttribute);

/** @type {(element: Element) => string[]} */
export const attributeNames = Function.prototype.call.bind(Element.prototype.getAttributeNames);

/** @type {(element: Element, selector: string) => boolean} */
export const matches = (element, selector) => Element.prototype.matches.call(element, selector);

/** @type {(element: Element, selector: string) => Element | null} */
export const query = (element, selector) => Element.prototype.querySelector.call(element, selector);

/** @type {(element: Element, selector: string) => Element[]} */
export const queryAll = (element, selector) => [...Element.prototype.querySelectorAll.call(element, selector)];

/** @type {(element: Element) => boolean} */
export const isDisplayed = (element) => Element.prototype.checkVisibility.call(element, { visibilityProperty: true });

/**
 * Whether an element has more than so many descendants of a tag.
 * @type {(element: Element, count: number, tag?: string) => boolean}
 */
export const holds = (element, count, tag = "*") => !!Element.prototype.getElementsByTagName.call(element, tag)[count];

/**
 * The origin that the document's words come from and go to. A sandboxed or a blank frame counts as its address, or as
 * its parent.
 */
export function originOf() {
  return [location.origin, self.origin, ...location.ancestorOrigins].find((origin) => origin.startsWith("http")) ?? "";
}

/** @param {Element} element and the boxes around it */
export function lineage(element) {
  const line = [];
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) line.push(at);
  return line;
}

/** @param {Node} node the elements just before it and just after it, if there are any */
export function neighboursOf(node) {
  return [own(node, "previousElementSibling"), own(node, "nextElementSibling")].filter((other) => other !== null);
}

/**
 * Whether two elements have the same tag and the same first class.
 * @param {Element} one
 * @param {Element | null} other
 */
export function areAlike(one, other) {
  return !!other && one.localName === other.localName && own(one, "classList")[0] === own(other, "classList")[0];
}

/**
 * The elements that an attribute such as aria-labelledby points to.
 * @param {Element} element
 * @param {string} name
 */
export function referredBy(element, name) {
  const ids = attribute(element, name);
  if (!ids) return [];
  const root = /** @type {Document} */ (Node.prototype.getRootNode.call(element));
  return ids
    .trim()
    .split(/\s+/)
    .flatMap((id) => root.getElementById?.(id) ?? []);
}

/** @param {Element} element */
export function isMonospace(element) {
  return /mono|courier|consolas|menlo/i.test(getComputedStyle(element).fontFamily);
}

/** Elements whose children are never drawn as text. */
export const OPAQUE = new Set([
  "script",
  "style",
  "noscript",
  "noframes",
  "template",
  "head",
  "title",
  "desc",
  "defs",
  "symbol",
  "metadata",
  "datalist",
  "select",
  "textarea",
  "iframe",
  "frame",
  "object",
  "embed",
  "canvas",
  "video",
  "audio",
  "progress",
  "meter",
  "img",
]);
