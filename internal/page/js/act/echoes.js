// Where the page has repeated a value since the input. That may be all that tells what it has made of it.

import { childrenOf, closest, isWithin, matches, own, parentOf } from "../base/dom.js";
import { foldLetters } from "../base/text.js";
import { currentWatch } from "../base/watch.js";
import { visibleLines } from "../see/lines.js";
import { isShown, scopeOf } from "../see/scope.js";
import { popupsOf } from "../see/surfaces.js";
import { displayOf } from "../read/display.js";
import { elementOf } from "../read/identity.js";
import { popupAround } from "./popups.js";

/** A box with more characters than this is a part of the page that was drawn again, and no answer to one value. */
const LONGEST_ANSWER = 10_000;

const LISTS = "select, option, [role=listbox], [role=menu], [role=option]";

/**
 * The innermost elements that show some words, within those nodes.
 * @param {Node[]} nodes
 * @param {string} words folded
 * @returns {Element[]}
 */
function holdersOf(nodes, words) {
  const boxes = new Set(nodes.map((node) => (node instanceof Element ? node : parentOf(node))));
  return [...boxes].flatMap((box) => {
    const text = (box && own(box, "isConnected") && own(box, "textContent")) || "";
    if (!box || text.length > LONGEST_ANSWER || !foldLetters(text).includes(words)) return [];
    const inner = holdersOf(
      childrenOf(box).filter((child) => child instanceof Element),
      words,
    );
    return inner.length ? inner : isShown(scopeOf(box)) ? [box] : [];
  });
}

/**
 * Whether something that has opened over the page repeats a field's words, as its suggestions would.
 * @param {Element} field
 */
export function isEchoedInPopup(field) {
  if (!currentWatch || !(field instanceof HTMLInputElement) || !/\p{L}{2}/u.test(field.value)) return false;
  const touched = [...currentWatch.changed, ...currentWatch.restyled].filter(
    (node) => node !== document.body && node !== document.documentElement,
  );
  return holdersOf(touched, foldLetters(field.value)).some((holder) => popupAround(holder, field));
}

/**
 * Whether the page has gained a line that is just an option's words, as a row or a tag that was made of it is.
 * @param {{id: number, option: string}} request the list, and the option
 */
export function hasGainedLine({ id, option }) {
  const [list, words] = [elementOf(id), foldLetters(option)];
  if (!list || !currentWatch || !words) return false;
  const bare = (/** @type {string} */ text) => foldLetters(text).replace(/[^\p{L}\d]/gu, "");
  const skip = (/** @type {Element} */ part) => part.localName === "button";
  const lines = holdersOf([...currentWatch.changed], words).filter(
    (holder) =>
      !isWithin(list, holder) &&
      ![displayOf(list), ...popupsOf(list)].some((box) => isWithin(holder, box)) &&
      !popupAround(holder, list) &&
      !closest(holder, `${LISTS}, b, strong, q, [role=alert], [role=status]`) &&
      visibleLines([holder], 200, { skip }).some((line) => bare(line) === bare(option)),
  );
  // As many as have gone were only drawn again.
  const gone = [...currentWatch.removed].filter((node) => !(node instanceof Element && matches(node, LISTS)));
  const lost = gone.reduce((sum, node) => sum + foldLetters(own(node, "textContent") ?? "").split(words).length - 1, 0);
  return new Set(lines).size > lost;
}
