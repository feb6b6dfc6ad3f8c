// Lines up the parts of cards into columns. Each box of a card is matched with a slot: one that boxes of its tag and
// its classes have had at that place in the cards before.

import { OPAQUE, childrenOf, closest, matches, query, tagOf } from "../base/dom.js";
import { HEADINGS, isField } from "../base/roles.js";
import { squeeze, sumsIn } from "../base/text.js";
import { STYLING_WORDS } from "../base/vocabulary.js";
import { isDrawnIn, scopeOf } from "../see/scope.js";
import { cellOf, drawnIn } from "./content.js";
import { CELLS, boxesIn, classesOf, isWords, likeness, textIn } from "./markup.js";
/** @import { Cell } from "./content.js" */

/**
 * @typedef {object} Slot
 * @property {string} tag
 * @property {string[]} classes those of its first box
 * @property {string[]} shared those of all its boxes. The others tell a value, as "in-stock" does, and name nothing
 * @property {Slot[]} slots
 */

/** A box with more parts than this, or a deeper one, is one cell: its parts are a list or a text of its own. */
const MOST = { slots: 24, depth: 14 };

/** The words of a class that tell how a part is laid out, and not what it is. */
const LAYOUT_WORDS =
  /^(col|row|flex|grid|text|font|body|content|main|left|right|top|bottom|block|card|cell|muted|bold|.{1,2})$/;

/**
 * Gives each box the slot whose classes are the likest to its own, or else a new one.
 * @param {Element[]} boxes
 * @param {Slot[]} slots
 */
function assign(boxes, slots) {
  const classes = boxes.map(classesOf);
  const taken = boxes.map(() => -1);
  /** @type {(i: number, slot: Slot) => number} */
  const fit = (i, slot) => {
    if (slot.tag !== tagOf(boxes[i])) return 0;
    const [own, theirs] = [new Set(classes[i]), new Set(slot.classes)];
    // The cells of a row keep their places, whatever their classes.
    return own.size + theirs.size ? likeness(own, theirs) || (matches(boxes[i], CELLS) ? 0.01 : 0) : 1;
  };
  for (const least of [1, 0.4, 0.01]) {
    boxes.forEach((_, i) => {
      if (taken[i] < 0) taken[i] = slots.findIndex((slot, n) => !taken.includes(n) && fit(i, slot) >= least);
    });
  }
  return taken.map((n, i) => {
    if (n < 0) return slots.push({ tag: tagOf(boxes[i]), classes: classes[i], shared: classes[i], slots: [] }) - 1;
    slots[n].shared = slots[n].shared.filter((name) => classes[i].includes(name));
    return n;
  });
}

/**
 * Whether a box is one value, and not a holder of several.
 * @param {Element} box
 */
function isOneValue(box) {
  if (matches(box, `${HEADINGS}, button, [role=button], ul, ol`) && !query(box, HEADINGS)) return true;
  if (isField(box) || OPAQUE.has(tagOf(box)) || tagOf(box) === "svg") return true;
  const [boxes, text] = [boxesIn(box), squeeze(textIn(box))];
  if (!text) return !boxes.length || !!drawnIn(box);
  if (boxes.length > MOST.slots || (text.length < 30 && sumsIn(text)[0] === text)) return true;
  const hasOwnWords = childrenOf(box).some((node) => node instanceof Text && /[\p{L}\d]/u.test(node.data));
  const isInline = (/** @type {Element} */ inner) => scopeOf(inner)?.display.startsWith("inline") ?? true;
  if (matches(box, CELLS) && boxes.length === 1 && !boxesIn(boxes[0]).length) return true;
  return !boxes.length || (hasOwnWords && boxes.every(isInline));
}

/** @param {Slot} slot */
function wordFor({ shared }) {
  const words = shared.flatMap((name) => name.split(/__|--/).pop()?.toLowerCase().split(/[-_]/).reverse() ?? []);
  return words.find((word) => /^[a-z]{1,20}$/.test(word) && !STYLING_WORDS.test(word) && !LAYOUT_WORDS.test(word));
}

/**
 * @param {Element} card
 * @param {Slot[]} known is given the slots that are new
 */
export function partsOfCard(card, known) {
  /** @type {Cell[]} */
  const cells = [];
  /** @type {(box: Element, slots: Slot[], key: string, kind: string, depth: number) => void} */
  const visit = (box, slots, key, kind, depth) => {
    const scope = scopeOf(box);
    if (!scope) return;
    const boxes = boxesIn(box);
    const numbers = assign(boxes, slots);
    let [texts, at] = [0, 0];
    for (const node of childrenOf(box)) {
      if (isWords(node) && /[\p{L}\d]/u.test(node.textContent ?? ""))
        cells.push(cellOf([node], { key: `${key}/text${texts++}`, name: "", kind }));
      if (!(node instanceof Element)) continue;
      const number = numbers[at++];
      if (!isDrawnIn(node, scope) || matches(node, "img, svg, script, style, template")) continue;
      const word = closest(node, HEADINGS) ? "title" : (wordFor(slots[number]) ?? kind);
      const column = { key: `${key}/${number}`, name: "", kind: word };
      if (depth >= MOST.depth || isOneValue(node)) cells.push(cellOf([node], column));
      else visit(node, slots[number].slots, column.key, word, depth + 1);
    }
  };
  if (boxesIn(card).length > MOST.slots) return [cellOf([card], { key: "", name: "" })];
  visit(card, known, "", "", 0);
  return cells.filter(({ text, fields }) => text || fields.length);
}
