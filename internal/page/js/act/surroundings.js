// What a person would read and see around a control before using it: see Control in internal/consent.

import {
  OPAQUE,
  attribute,
  boxOf,
  childrenOf,
  holds,
  lineage,
  matches,
  own,
  parentOf,
  query,
  queryAll,
  siblingsOf,
  tagOf,
} from "../base/dom.js";
import { DIALOGS, FIELDS, HEADINGS, isField } from "../base/roles.js";
import { squeeze } from "../base/text.js";
import { readableLength } from "../see/legible.js";
import { visibleText } from "../see/lines.js";
import { jointOf } from "../see/marks.js";
import { isShown, scopeOf } from "../see/scope.js";
import { elementOf } from "../read/identity.js";
import { accessibleName } from "../read/names.js";
import { dialogOf, placeOf } from "./place.js";
import { isStruckNumber } from "./sums.js";
/** @import { Scope } from "../see/scope.js" */

/** How many characters before and after a control are read, and how many nodes and siblings are looked at for them. */
const REACH = { before: 500, after: 200, nodes: 250, siblings: 30, heading: 200 };

/** How much larger than its neighbours a button must be to stand out. */
const STANDS_OUT = 1.2;

export const BOXES = `${DIALOGS}, form, fieldset, section, article, tr, li, [role=row]`;
export const BUTTONS = "button, [role=button], [type=submit], [type=button], [type=image]";

/**
 * Whether a node is made like the row that holds a control, and has a button of its own, which its words are about.
 * @param {Node} node
 * @param {Element} row
 */
function isAnotherRow(node, row) {
  const kind = own(row, "classList")[0];
  return node instanceof Element && !!kind && own(node, "classList")[0] === kind && !!query(node, BUTTONS);
}

/** Collects the words on one side of a control, as far as a heading or the edge of its box. */
class Side {
  heading = "";
  /** @type {{node: Text, words: string}[]} the nearest first */
  texts = [];
  nodes = REACH.nodes;

  /** @param {boolean} forwards */
  constructor(forwards) {
    this.forwards = forwards;
    this.room = forwards ? REACH.after : REACH.before;
  }

  get text() {
    const texts = (this.forwards ? this.texts : this.texts.toReversed()).filter(({ node }) => !isStruckNumber(node));
    const joined = texts.map(({ node, words }, i) => (i ? jointOf(texts[i - 1].node, node) : "") + words.trim());
    return squeeze(joined.join(""));
  }

  /**
   * @param {Node} node
   * @param {Scope | null} scope its parent's
   * @returns {boolean} whether to go on
   */
  read(node, scope) {
    if (node instanceof Text && this.room > 0 && scope && node.data.trim() && readableLength(node, scope)) {
      this.texts.push({ node, words: this.forwards ? node.data.slice(0, this.room) : node.data.slice(-this.room) });
      this.room -= node.length;
    }
    if (this.nodes-- <= 0) return false;
    const inner = node instanceof Element && !OPAQUE.has(tagOf(node)) && !isField(node) && scopeOf(node);
    if (!inner || matches(node, `${BUTTONS}, nav`)) return true;
    if (matches(node, `${HEADINGS}, legend`)) {
      this.heading = visibleText(node, REACH.heading);
      return false;
    }
    if (matches(node, BOXES) && query(node, BUTTONS)) return true; // it is about its own button
    const children = childrenOf(node);
    return (this.forwards ? children : children.reverse()).every((child) => this.read(child, inner));
  }

  /**
   * @param {Element} control
   * @param {Element | null} dialog nothing beyond it is read
   */
  readFrom(control, dialog) {
    for (let at = control, parent; (parent = parentOf(at)); at = parent) {
      const scope = scopeOf(parent);
      const near = siblingsOf(at, this.forwards, REACH.siblings).filter((node) => !isAnotherRow(node, at));
      if (!near.every((node) => this.read(node, scope)) || parent === dialog) break;
      if (matches(parent, "tr, li, article, [role=row]") && this.texts.length) this.room = 0;
      if (this.forwards && matches(parent, BOXES)) break;
    }
    return this;
  }
}

/**
 * Whether a button is the one that its box leads up to: one of two at most, or larger than all the others. One that
 * opens something, or that belongs to the field beside it, is not.
 * @param {Element} control
 */
function isMain(control) {
  const says = control instanceof HTMLInputElement ? control.value : (own(control, "textContent") ?? "");
  const opens = matches(control, "[aria-expanded], [aria-haspopup], [aria-pressed]");
  if (!matches(control, BUTTONS) || opens || !/\p{L}{2}/u.test(says)) return false;

  const hasWordsOfItsOwn = (/** @type {Element} */ box) =>
    childrenOf(box).some((node) => node.textContent?.trim() && !isOrHoldsButton(node));
  const box = lineage(control).slice(1).find(hasWordsOfItsOwn) ?? control;
  if (holds(box, REACH.nodes)) return false;
  const shown = (/** @type {string} */ selector) =>
    queryAll(box, selector).filter((other) => other !== control && isShown(scopeOf(other)));
  const size = boxOf(control);
  const isOnItsLine = (/** @type {Element} */ field) => Math.abs(boxOf(field).bottom - size.bottom) < size.height / 2;
  if (shown(FIELDS).some((field) => isField(field) && isOnItsLine(field))) return false;
  const rivals = shown(BUTTONS).map(boxOf);
  return (
    rivals.length < 2 || rivals.every(({ width, height }) => width * height * STANDS_OUT < size.width * size.height)
  );
}

/** @param {Node} node */
function isOrHoldsButton(node) {
  return node instanceof Element && (matches(node, BUTTONS) || !!query(node, BUTTONS));
}

/** @param {Element} control */
export function surroundingsOf(control) {
  const dialog = dialogOf(control);
  const before = new Side(false).readFrom(control, dialog);
  const after = new Side(true).readFrom(control, dialog);
  const { form } = /** @type {HTMLButtonElement} */ (control);
  const submits = /^(submit|image)$/.test(Reflect.get(control, "type"));
  return {
    heading: before.heading || (dialog ? accessibleName(dialog, "listbox") : ""),
    text: `${before.text} ${attribute(control, "title") ?? ""} ${after.text}`.trim(),
    main: isMain(control),
    inDialog: !!dialog,
    posts: submits && !!form && /^post$/i.test(attribute(form, "method") ?? ""),
  };
}

/**
 * Reads around each control, unless it has gone.
 * @param {number[]} ids
 */
export function readSurroundings(ids) {
  const controls = ids.map(elementOf);
  const first = controls.find((control) => control !== undefined);
  return { place: first && placeOf(first), around: controls.map((control) => control && surroundingsOf(control)) };
}
