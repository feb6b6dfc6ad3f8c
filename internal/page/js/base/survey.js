// One cheap pass over the whole document, for what must be known of it however little is then read.

import { own } from "./dom.js";
import { closedRoots, frameIds } from "./registry.js";

/** More elements than this are not surveyed, and the inventory says that it is partial. */
export const MAX_ELEMENTS = 400_000;

/** A document of this many elements is read whole only where nothing less will do. */
export const LARGE = 10_000;

/** How many elements of each kind the debugger is asked about in one look. */
const MAX_UNKNOWN = 200;

/**
 * How many boxes of a document are looked into for no better reason than their id, by which a script may have found
 * them.
 */
let guessesLeft = 24;

/** The result of the last survey. */
export let found = {
  /** @type {(Document | ShadowRoot)[]} */
  roots: [document],
  /** @type {Element[]} */
  frames: [],
  size: 0,
};

/** @type {WeakMap<Element, number>} the elements that the debugger has looked into, and how tall each was then */
const lookedInto = new WeakMap();

/** @type {Element[]} */
let unknown = [];

/** The built-in elements that may be given a shadow root. */
const HOSTS = new Set([
  "div",
  "span",
  "section",
  "article",
  "aside",
  "header",
  "footer",
  "main",
  "nav",
  "p",
  "blockquote",
  "body",
]);

/**
 * Leaves out the commonest elements that hold neither a root nor a frame: each that a script meets costs it an object.
 */
const MAY_HOLD = ":not(a, li, td, tr, b, i, img, path, button, option)";

// The debugger hands a frame's listening nodes to the document around it too, and a node that was first met there keeps
// that document's prototypes. So in a frame `instanceof` goes by the names of the prototypes. This Node is not the
// page's.
if (parent !== window) {
  Object.defineProperty(Node, Symbol.hasInstance, {
    configurable: true,
    /** @type {(this: Function, value: unknown) => boolean} */
    value(value) {
      while (value && (value = Object.getPrototypeOf(value)))
        if (Reflect.get(value, Symbol.toStringTag) === this.name) return true;
      return false;
    },
  });
}

/**
 * Finds the document's shadow roots and frames.
 * @returns {Element[] | null} the elements that hold an unknown frame, or may hide a closed root
 */
export function survey() {
  found = { roots: [document], frames: [], size: 0 };
  /** @type {Element[]} */
  const custom = [];
  /** @type {Element[]} */
  const hollow = [];
  for (const root of found.roots) {
    const all = root.querySelectorAll(MAY_HOLD);
    const count = Math.min(all.length, MAX_ELEMENTS - found.size);
    found.size = Math.min(
      found.size + (root instanceof Document ? root.getElementsByTagName("*") : root.querySelectorAll("*")).length,
      MAX_ELEMENTS,
    );
    for (let i = 0; i < count; i++) {
      const element = all[i];
      const tag = element.localName;
      const plain = HOSTS.has(tag);
      if (plain || (typeof tag === "string" && tag.includes("-"))) {
        const shadow = element.shadowRoot ?? closedRoots.get(element);
        if (shadow) found.roots.push(shadow);
        else if (plain && (looksHollow(element) || isWorthAGuess(element))) hollow.push(element);
        else if (!plain && !lookedInto.has(element) && element.matches(":defined")) custom.push(element);
      } else if (tag === "iframe" || tag === "frame" || tag === "embed" || tag === "object") {
        found.frames.push(element);
      }
    }
  }
  const frames = found.frames.filter((frame) => !frameIds.has(frame) || frame.clientHeight > 0);
  unknown = [frames, custom, hollow].flatMap((elements) => elements.slice(0, MAX_UNKNOWN));
  return unknown.length ? unknown : null;
}

/**
 * A closed root shows from outside only as a box that its own children do not explain.
 * @param {Element} element
 */
function looksHollow(element) {
  const child = element.firstElementChild;
  if (child ? !own(child, "slot") : element.textContent?.trim()) return false;
  const { offsetHeight, offsetWidth } = /** @type {HTMLElement} */ (element);
  if (offsetHeight < 12 || offsetWidth < 24 || lookedInto.get(element) === offsetHeight) return false;
  if (child) return true;
  // Without content only a set height, or an icon, would give it that size.
  const height = String(element.computedStyleMap().get("height"));
  return height === "auto" || (offsetWidth > 100 && offsetHeight > 30);
}

/**
 * A closed root that shows its host's children through a slot leaves no sign at all.
 * @param {Element} element
 */
function isWorthAGuess(element) {
  return (
    guessesLeft > 0 &&
    !!element.id &&
    element.localName !== "p" &&
    element.hasChildNodes() &&
    element.childElementCount < 4 &&
    !lookedInto.has(element) &&
    guessesLeft-- > 0
  );
}

/** Called once the debugger has told all that it saw in the unknown. */
export function surveyed() {
  for (const element of unknown) lookedInto.set(element, /** @type {HTMLElement} */ (element).offsetHeight);
  unknown = [];
}

/**
 * All the elements that match, in every root that the last survey found.
 * @param {string} selector
 */
export function everywhere(selector) {
  return found.roots.flatMap((root) => [...root.querySelectorAll(selector)]);
}
