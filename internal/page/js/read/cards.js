// The lines of one card, which say little apart: a price is nothing without its product.

import { areAlike, neighboursOf, parentOf } from "../base/dom.js";
import { RANK } from "./ranks.js";
/** @import { Line } from "../see/lines.js" */
/** @import { Candidate } from "./candidates.js" */

/** A card has at most so many lines and characters, and its text lies at most so deep in it. */
const CARD = { lines: 8, characters: 400, depth: 8 };

/** So far above the screen the top of a card may stand whose end is on it. */
export const TALLEST_CARD = 600;

/** The ranks of the page's own content. */
const CONTENT = new Set([RANK.changedAway, RANK.screen, RANK.below, RANK.above]);

/**
 * Finds the cards: small boxes of a few lines that stand beside others like them. The lines of one that lies across the
 * screen's edge are all given the best rank among them, and so are the controls that show those lines.
 * @param {Line[]} lines
 * @param {Candidate[]} controls
 * @returns {Set<Line>} those that are in one card with the line before
 */
export function joinCards(lines, controls) {
  /** @type {Map<Element, Line[]>} */
  const boxes = new Map();
  for (const line of lines) {
    for (let box = parentOf(line.node), depth = 0; box && depth < CARD.depth; box = parentOf(box), depth++) {
      const within = boxes.get(box) ?? [];
      if (within.length > CARD.lines) break;
      within.push(line);
      boxes.set(box, within);
    }
  }
  /** @type {Set<Line>} */
  const joined = new Set();
  /** @type {Map<Line, number>} */
  const formerRanks = new Map();
  for (const [box, within] of boxes) {
    const isTwin = (/** @type {Element | null} */ other) => !!other && boxes.has(other) && areAlike(box, other);
    if (!isSmallRun(within) || !neighboursOf(box).some(isTwin)) continue;
    within.slice(1).forEach((line) => joined.add(line));
    const best = Math.max(Math.min(...within.map(({ rank }) => rank)), RANK.changedAway);
    for (const line of within) {
      if (!CONTENT.has(best) || line.rank < RANK.below || line.rank <= best) continue;
      formerRanks.set(line, formerRanks.get(line) ?? line.rank);
      line.rank = best;
    }
  }
  for (const control of controls) {
    if (control.line && control.rank === formerRanks.get(control.line)) control.rank = control.line.rank;
  }
  return joined;
}

/** @param {Line[]} lines */
function isSmallRun(lines) {
  return (
    lines.length > 1 &&
    lines.length <= CARD.lines &&
    lines.every((line, i) => line.number === lines[0].number + i) &&
    lines.reduce((sum, { text }) => sum + text.length, 0) <= CARD.characters
  );
}
