// Which boxes a walk may skip, because nothing in them could still fit its budget.

import { focusedElement, matches, own, parentOf, query, rootOf } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { listening } from "../base/registry.js";
import { CONTROLS, DIALOGS } from "../base/roles.js";
import { everywhere, found } from "../base/survey.js";
/** @import { Landmarks, Setting } from "./landmarks.js" */
/** @import { Place, Tally } from "./ranks.js" */

/** How much of the menus is read beyond their share on screen. It is more than snapshot/fit.go shows of them. */
const MENU_REST = { controls: 32, characters: 400 };

/** Where on the screen dialogs and banners float, as shares of its width and height. */
const FLOATING_SPOTS = [
  [0.5, 0.5],
  [0.5, 0.95],
  [0.1, 0.93],
  [0.9, 0.93],
];

/** How many headings are read wherever they stand. */
const OUTLINE = 30;

const FIELDS_AND_BUTTONS = "button, input, select, textarea, [contenteditable], [role=searchbox], [role=combobox]";

export class Skipping {
  /**
   * @param {Tally} text
   * @param {Tally} controls
   * @param {Landmarks} landmarks
   * @param {Iterable<Node>} sought what is read however full the budget is, with its ancestors
   * @param {boolean} readsOn whether the reading is for later parts, in which the menus have their turn
   */
  constructor(text, controls, landmarks, sought, readsOn) {
    this.readsOn = readsOn;
    this.text = text;
    this.controls = controls;
    this.wanted = new Set([...neverSkipped(landmarks), ...sought]);
  }

  /**
   * Whether nothing in a box that is off screen could still fit.
   * @param {Element} element
   * @param {Setting} setting
   * @param {Place} place
   */
  isSurplus(element, setting, place) {
    if (!this.text.isFullAt(this.text.rank(setting, place)) || this.wanted.has(element)) return false;
    const overflows = () => own(element, "scrollHeight") > own(element, "clientHeight") + TALLEST.line;
    if (place === "above" && overflows()) return false; // its content may hang down into view
    if (this.hasEnoughControls(setting, place)) return true;
    return !listening.has(element) && !rootOf(element) && !matches(element, CONTROLS) && !query(element, CONTROLS);
  }

  /**
   * @param {Setting} setting
   * @param {Place} place
   */
  hasEnoughControls(setting, place) {
    return this.controls.isFullAt(this.controls.rank(setting, place));
  }

  /**
   * Whether a menu's item would not be shown wherever it stands, because of those before it.
   * @param {Element} element
   * @param {Setting} setting
   */
  isSpareItem(element, { zone, layer, changed }) {
    if (zone !== "menu" || layer || changed || this.readsOn) return false;
    if (!this.controls.hasMenus(MENU_REST.controls) || !this.text.hasMenus(MENU_REST.characters)) return false;
    return (
      !this.wanted.has(element) && matches(element, ":is(a, li):not(:hover)") && !query(element, FIELDS_AND_BUTTONS)
    );
  }
}

/**
 * The nodes that a walk visits however full its budget is, with their ancestors.
 * @param {Landmarks} landmarks
 */
function neverSkipped({ main, opened, changed, restyled }) {
  const headings = document.querySelectorAll("h1, h2, h3");
  const outline = Array.from({ length: OUTLINE }, (_, i) => headings[i]);
  const inFront = FLOATING_SPOTS.map(([x, y]) => document.elementFromPoint(innerWidth * x, innerHeight * y));
  const starts = [
    main,
    focusedElement(),
    ...inFront,
    ...outline,
    ...everywhere(DIALOGS),
    ...opened,
    ...found.frames,
    ...changed,
    ...restyled,
  ];
  /** @type {Set<Node>} */
  const wanted = new Set();
  for (const start of starts) {
    for (let node = start; node && !wanted.has(node); node = parentOf(node)) wanted.add(node);
  }
  return wanted;
}
