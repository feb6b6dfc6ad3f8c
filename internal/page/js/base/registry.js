// What the script remembers of a document's nodes from one call to the next, and what the debugger has told it of them.

/** Tells this document from every other, so that a label cannot act on a twin in the next one. */
export const documentKey = crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @type {Map<number, Element>} the elements that were listed, by the ids that Go knows them by */
export const elementsById = new Map();

/** @type {WeakSet<Node>} the nodes that listen for a click */
export const listening = new WeakSet();

/** @type {WeakMap<Element, ShadowRoot>} */
export const closedRoots = new WeakMap();

/** @type {WeakMap<Element, string>} the browser's id of the frame that an element holds */
export const frameIds = new WeakMap();

/** @type {WeakSet<Element>} */
export const dropListeners = new WeakSet();

/** @type {WeakSet<Element>} the drawings in which some shape listens for a click */
export const liveDrawings = new WeakSet();

/** @type {WeakMap<Node, number>} */
const serials = new WeakMap();

// Numbering starts at random, so that an id which was meant for the previous document names nothing in this one.
let lastSerial = crypto.getRandomValues(new Uint32Array(1))[0];

export const nextSerial = () => ++lastSerial;

/**
 * A number that stays with a node.
 * @param {Node} node
 */
export function serialOf(node) {
  if (!serials.has(node)) serials.set(node, nextSerial());
  return /** @type {number} */ (serials.get(node));
}
