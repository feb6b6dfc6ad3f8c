// The start of the script that runs in each document's isolated world. The scripts of internal/tab, snapshot and
// actions are joined into one function body, so they share their top-level names. Nothing here is visible to the page.

/** Tells this document from every other, so that a label cannot act on a twin in the next one. */
const documentKey = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {Record<string, (argument: any) => unknown>} the functions that Go calls by name */
const exposed = Object.create(null);

/** @type {Map<number, Element>} the elements that were listed, by the ids that Go knows them by */
const elementsById = new Map();

/** @type {WeakSet<Node>} the nodes that listen for a click */
const listening = new WeakSet();

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** @type {WeakMap<Element, string>} the browser's id of the frame that an element holds */
const frameIds = new WeakMap();

/** What Go holds a handle to. */
const world = {
  /**
   * Calls an exposed function. JSON text crosses CDP several times faster than an object does.
   * @param {string} name
   * @param {unknown} argument
   */
  async run(name, argument) {
    return JSON.stringify((await exposed[name](argument)) ?? null);
  },
  survey: () => survey(),
  surveyed: () => surveyed(),
  /** @param {Node[]} nodes */
  hear: (...nodes) => nodes.forEach((node) => listening.add(node)),
  /** @param {ShadowRoot} root */
  openRoot: (root) => void closedRoots.set(root.host, root),
  /** @type {(element: Element, id: string) => void} */
  holdsFrame: (element, id) => void frameIds.set(element, id),
  /** @param {number} id */
  element: (id) => elementsById.get(id),
};

/**
 * Reads a property past the fields of a form, which shadow it if they bear its name.
 * @template {keyof HTMLElement} K
 * @param {Node} node
 * @param {K} name
 * @returns {HTMLElement[K]}
 */
function own(node, name) {
  return node instanceof HTMLFormElement ? Reflect.get(HTMLElement.prototype, name, node) : /** @type {HTMLElement} */ (node)[name];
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

const parentNodeOf = getter(Node.prototype, "parentNode");
const firstChildOf = getter(Node.prototype, "firstChild");
const nextSiblingOf = getter(Node.prototype, "nextSibling");
const openRootOf = getter(Element.prototype, "shadowRoot");
const tagOf = getter(Element.prototype, "localName");

/** @param {Element} element */
function rootOf(element) {
  return openRootOf(element) ?? closedRoots.get(element) ?? null;
}

/**
 * The element that a node is drawn inside: its slot, its parent, or the host of its shadow root.
 * @param {Node} node
 * @returns {Element | null}
 */
function parentOf(node) {
  const parent = parentNodeOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const root = rootOf(parent);
  if (!root) return parent;
  return own(node, "assignedSlot") ?? [...root.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
}

/**
 * The nodes that are drawn inside an element.
 * @param {Element} element
 * @returns {Node[]}
 */
function childrenOf(element) {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  for (let node = firstChildOf(rootOf(element) ?? element); node; node = nextSiblingOf(node)) assigned.push(node);
  return assigned;
}

/**
 * @param {Node | null} node
 * @param {Element} ancestor
 */
function isWithin(node, ancestor) {
  while (node && node !== ancestor) node = parentOf(node);
  return node !== null;
}

/**
 * The nearest element that matches, across shadow roots.
 * @param {Element | null} element
 * @param {string} selector
 */
function closest(element, selector) {
  while (element && !Element.prototype.matches.call(element, selector)) element = parentOf(element);
  return element;
}

/** The focused element, inside whatever shadow roots. */
function focusedElement() {
  let element = document.activeElement;
  for (let inner; element && (inner = rootOf(element)?.activeElement); ) element = inner;
  return element;
}

/**
 * What a click at a point of the viewport would hit.
 * @param {number} x
 * @param {number} y
 */
function elementAt(x, y) {
  let element = document.elementFromPoint(x, y);
  for (let inner; element && (inner = rootOf(element)?.elementFromPoint(x, y)) && inner !== element && isWithin(inner, element); ) element = inner;
  return element;
}
