// A pass is one look at the page, during which the page's own scripts cannot run. What is worked out in it stays true
// until it ends, so all caches are kept here and are dropped together.

import { SCROLL_BAR } from "../base/geometry.js";
/** @import { Area } from "../base/geometry.js" */
/** @import { Colour } from "../base/palette.js" */
/** @import { Scope } from "./scope.js" */

/**
 * @typedef {object} Clip
 * @property {Area} reach what can be seen, or brought into view by scrolling
 * @property {Area} view what is on screen now
 */

export const NO_AREA = { left: 0, top: 0, right: 0, bottom: 0 };

/** @type {Clip} */
export const NOWHERE = { reach: NO_AREA, view: NO_AREA };

class Pass {
  /** @type {Map<Element, Scope | null>} null for an element in which nothing is drawn */
  scopes = new Map();
  /** @type {Map<string, Colour | null>} by the computed colour's text */
  colours = new Map();
  /** @type {Set<Node>} text that lies under an opaque box */
  occluded = new Set();
  /** @type {Map<Element, Map<string, Element[]>>} the rows of each grid, by their height on screen */
  gridRows = new Map();
  /** @type {Map<Element, Map<Element, Element[]>>} for each body of a table, the cells that reach down into each row */
  mergedCells = new Map();
  /** @type {Map<Element, number>} the items of numbered lists */
  ordinals = new Map();
  /** @type {Map<Element, {name: string, value: number}[]>} the CSS counters at the start of each element */
  counters = new Map();
  /** @type {Scope[] | null} those that show */
  canvases = null;
  /** @type {Set<Element> | null} what shows a hand once the pointer is over it */
  handsOnHover = null;
  /** @type {Map<Element, HTMLLabelElement[]> | null} a control's own `labels` would search the document each time */
  labelsByControl = null;
  /** @type {Map<Element, string>} a field is named both to be judged and to be listed */
  fieldNames = new Map();
  /** @type {Map<Node, string[]>} each row is also the neighbour of two others */
  rowWords = new Map();
  /** @type {Set<string> | null} the texts of the document's headings, less their counters */
  headings = null;
  /** @type {Map<string, Map<string, Element[]>>} elements by tag, and then by their text less its numbers */
  twins = new Map();

  /** @param {Clip} pageClip what the page's own edges cut off */
  constructor(pageClip) {
    this.pageClip = pageClip;
  }
}

/** The pass that is under way. */
export let pass = new Pass(NOWHERE);

/** @returns {Clip} */
function measurePage() {
  const root = document.documentElement;
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } = document.scrollingElement ?? root;
  // What stands just past the edge of the page lies under its scroll bar.
  const withoutBar = (/** @type {number} */ whole, /** @type {number} */ client) =>
    Math.abs(whole - client) < SCROLL_BAR ? client : whole;
  const view = {
    left: 0,
    top: 0,
    right: withoutBar(innerWidth, clientWidth),
    bottom: withoutBar(innerHeight, clientHeight),
  };
  const styles = [root, document.body].filter(Boolean).map((element) => getComputedStyle(element));
  // A page whose scrolling is locked under a pop-up is still to be read, so only sideways clipping counts.
  const narrow = styles.some((style) => style.overflowX === "hidden" || style.overflowX === "clip");
  const width = narrow ? view.right : Math.max(scrollWidth, view.right);
  const left = (styles.some((style) => style.direction === "rtl") ? view.right - width : 0) - scrollX;
  const body = document.body?.getBoundingClientRect() ?? view;
  const bottom = Math.max(scrollHeight - scrollY, innerHeight, body.top + (document.body?.scrollHeight ?? 0));
  return { view, reach: { left, right: left + width, top: Math.min(-scrollY, body.top), bottom } };
}

/**
 * Runs a function within one pass.
 * @template {unknown[]} A
 * @template R
 * @param {(...parameters: A) => R} work
 * @returns {(...parameters: A) => R}
 */
export function inPass(work) {
  return (...parameters) => {
    if (document.documentElement) pass = new Pass(measurePage());
    try {
      return work(...parameters);
    } finally {
      pass = new Pass(pass.pageClip);
    }
  };
}
