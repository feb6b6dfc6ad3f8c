// What the whole document says of where a control stands: see Place in internal/consent.

import { closest, elementAt, holds, lineage, own, queryAll } from "../base/dom.js";
import { LONGEST_NAME } from "../base/limits.js";
import { documentKey } from "../base/registry.js";
import { DIALOGS, HEADINGS } from "../base/roles.js";
import { everywhere, found } from "../base/survey.js";
import { squeeze, sumsIn } from "../base/text.js";
import { isShown, scopeOf } from "../see/scope.js";
import { withSumsAsDrawn } from "./sums.js";

/** How much of a document is read: so many elements around the control, lines with sums, and so on. */
const MOST = { elements: 5000, sums: 60, line: 160, headings: 20, start: 1200, address: 1000 };

/** A layer that floats over the page is a dialog if it has no more than this, whatever its role. */
const SMALL_LAYER = { characters: 1000, elements: 150 };

const CURRENT = `[aria-current]:not([aria-current=false]), :is([role=tab], [role=treeitem])[aria-selected=true],
  :is(nav, [role=navigation], [role=tree]) :is(.selected, .active, .current)`;

/** The end of a card's number, behind its mask or its name. */
const CARD = /(?:[•*·●∙…xX]|\p{L} ?\(?) ?\d{4}\)?(?!\d)/u;

/** @param {Element} element */
const textOf = (element) => own(element, "innerText") ?? "";

/**
 * The dialog that an element stands in.
 * @param {Element | null} element
 */
export function dialogOf(element) {
  if (!element) return null;
  const isSmallLayer = (/** @type {Element} */ box) =>
    scopeOf(box)?.style.position === "fixed" &&
    !holds(box, SMALL_LAYER.elements) &&
    textOf(box).length < SMALL_LAYER.characters &&
    lineage(elementAt(innerWidth / 2, innerHeight / 2) ?? document.documentElement).includes(box);
  return closest(element, DIALOGS) ?? lineage(element).find(isSmallLayer) ?? null;
}

export function topDialog() {
  const shown = everywhere(DIALOGS).findLast((box) => isShown(scopeOf(box)));
  return shown ?? dialogOf(elementAt(innerWidth / 2, innerHeight / 2));
}

/**
 * The lines that hold a sum or a card. A line that is only that is given with the line before it, which is its label.
 * @param {string} text
 */
function linesWithSums(text) {
  const lines = text.split("\n").filter((line) => line.trim());
  const withSums = lines.flatMap((line, i) => {
    if (!sumsIn(line).length && !(/[•*·●∙…]|card|карт|visa|мир/i.test(line) && CARD.test(line))) return [];
    const label = /\p{L}{4}/u.test(line) ? "" : (lines[i - 1] ?? "").slice(-MOST.line / 2);
    return squeeze(`${label} ${line.slice(0, MOST.line)}`);
  });
  const half = MOST.sums / 2; // the goods come between the card and the total
  return withSums.length > MOST.sums ? [...withSums.slice(0, half), ...withSums.slice(-half)] : withSums;
}

/**
 * @param {Element} control
 * @param {boolean} exact a sum may be put to the person. Otherwise it only matters that there is one.
 */
export function placeOf(control, exact = false) {
  const part = lineage(control).findLast((box) => !holds(box, MOST.elements)) ?? control;
  const inShadows = found.roots.flatMap((root) => (root instanceof ShadowRoot ? [...root.children] : []));
  const shownInShadows = inShadows.slice(0, MOST.elements / 10).filter((element) => element.checkVisibility());
  const text = [part, ...shownInShadows].map(textOf).join("\n");
  const namesOf = (/** @type {Element[]} */ elements) =>
    elements
      .slice(0, MOST.headings)
      .filter((element) => isShown(scopeOf(element)))
      .map((element) => textOf(element).slice(0, LONGEST_NAME).split("\n")[0]);
  const dialog = topDialog();
  const sums = linesWithSums(text);
  return {
    key: documentKey,
    address: location.href.slice(0, MOST.address),
    title: [document.title.slice(0, LONGEST_NAME), ...namesOf(queryAll(part, `h1, ${CURRENT}`))].join("\n"),
    headings: namesOf(queryAll(part, `${HEADINGS}, legend`)).join("\n"),
    start: text.slice(0, MOST.start),
    sums: exact && (sums.length || /\p{Sc}/u.test(text)) ? linesWithSums(withSumsAsDrawn(text, part)) : sums,
    dialog: dialog ? textOf(dialog).slice(0, LONGEST_NAME) : "",
  };
}
