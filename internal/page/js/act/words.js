// The text of a field or of the page with the place of each character, so that Go can name a passage in it.

import {
  OPAQUE,
  boxOf,
  childrenOf,
  closest,
  focusedElement,
  isDisplayed,
  lineage,
  matches,
  own,
  parentOf,
  tagOf,
} from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { documentKey, frameIds } from "../base/registry.js";
import { CONTROLS, roleOf, sectionsOf } from "../base/roles.js";
import { nextFrame, pageTimers, pause } from "../base/time.js";
import { currentWatch } from "../base/watch.js";
import { isPrompt } from "../see/editors.js";
import { inDrawnOrder } from "../see/grids.js";
import { readableLength } from "../see/legible.js";
import { isMasked } from "../see/lines.js";
import { inPass } from "../see/pass.js";
import { scopeOf } from "../see/scope.js";
import { elementOf, idOf } from "../read/identity.js";
import { nameOf } from "../read/names.js";
import { claimFocus } from "./keyboard.js";

/**
 * The parts of the text that was last given.
 * @type {{node: Text | HTMLInputElement | HTMLTextAreaElement | Element, start: number}[]}
 */
let parts = [];

/** @type {Range | null} the passage that was last marked */
export let marked = null;

/** @param {number} id a field's, or 0 for the page */
export function readText(id) {
  const root = id ? elementOf(id) : document.documentElement;
  parts = root ? [{ node: root, start: 0 }] : [];
  if (root instanceof HTMLInputElement || root instanceof HTMLTextAreaElement) return root.value;
  let text = "";
  const apart = () => void (text && !text.endsWith("\n") && (text += "\n"));
  /** @param {Element} element */
  const visit = (element) => {
    const scope = !OPAQUE.has(tagOf(element)) && scopeOf(element);
    if (!scope || isMasked(scope.style) || (id && isPrompt(element))) return;
    const block = scope.tag === "br" || (scope.display !== "inline" && scope.display !== "contents");
    if (block) apart();
    for (const child of inDrawnOrder(scope)) {
      if (child instanceof Element) visit(child);
      else if (child instanceof Text && (id || !child.data.trim() || readableLength(child, scope))) {
        parts.push({ node: child, start: text.length });
        text += id || !child.data.trim() ? child.data : child.data.slice(0, readableLength(child, scope));
      }
    }
    if (block) apart();
  };
  if (root) visit(root);
  return text;
}

/**
 * Where the caret stands at the end of an editor: in its last block, and outside a link.
 * @param {Element} editor
 * @returns {[Node, number]}
 */
function endOf(editor) {
  const isContent = (/** @type {Node} */ node) =>
    node instanceof Element ? own(node, "isContentEditable") && isDisplayed(node) : node.textContent?.trim();
  const children = childrenOf(editor);
  const last = children.findLast(isContent);
  if (last instanceof Text) return [last, last.length];
  if (!(last instanceof Element)) return [editor, last ? children.indexOf(last) + 1 : 0];
  if (tagOf(last) === "br") return [editor, children.indexOf(last)];
  if (OPAQUE.has(tagOf(last)) || matches(last, "hr, a, table")) return [editor, children.indexOf(last) + 1];
  return endOf(last);
}

/**
 * @param {{from: number, to: number, selects: boolean}} passage of the text that was last given; an empty one is its
 *   end
 */
export async function markPassage({ from, to, selects }) {
  const [{ node: root }] = parts;
  const [first, last] = [parts.findLast(({ start }) => start <= from), parts.findLast(({ start }) => start < to)];
  parts = [];
  if (root instanceof HTMLInputElement || root instanceof HTMLTextAreaElement) {
    if (root.selectionStart !== null) root.setSelectionRange(from, to);
    else selectByMoves(root, from, to);
    return {};
  }
  marked = new Range();
  if (from < to && first && last) {
    marked.setStart(first.node, from - first.start);
    marked.setEnd(last.node, to - last.start);
  } else {
    marked.setStart(...endOf(/** @type {Element} */ (root)));
  }
  const holder = marked.startContainer instanceof Element ? marked.startContainer : parentOf(marked.startContainer);
  const around = closest(holder, CONTROLS) ?? (holder && takerOf(holder));
  const id = around && inPass(idOf)(around);
  if (selects) await select(marked);
  return { document: documentKey, id };
}

/**
 * An editor learns of its selection by an event, and until then may draw its own over it: most often from a timer that
 * it sets on getting the focus. Timers fire in order, so ours comes after that one however busy the computer is.
 * @param {Range} passage
 */
async function select(passage) {
  const [tries, afterFocus] = [3, 60];
  claimFocus();
  if (pageTimers() > (currentWatch?.timers ?? 0)) await pause(afterFocus);
  for (let left = tries; left > 0; left--) {
    const { startContainer, startOffset, endContainer, endOffset } = passage;
    getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
    await nextFrame().then(nextFrame);
    if (!startContainer.isConnected || !hasLeft(passage)) return;
  }
}

/**
 * Whether the selection now starts elsewhere in the text. An editor may name the same place by another node.
 * @param {Range} passage
 */
function hasLeft({ startContainer, startOffset }) {
  const selection = getSelection();
  if (!selection?.anchorNode) return false;
  const between = new Range();
  between.setStart(selection.anchorNode, selection.anchorOffset);
  if (startContainer.getRootNode() !== selection.anchorNode.getRootNode()) return false;
  if (between.comparePoint(startContainer, startOffset) < 0) between.setStart(startContainer, startOffset);
  else between.setEnd(startContainer, startOffset);
  return /[\p{L}\d]/u.test(between.toString());
}

/** @param {Element} words that let the pointer through are clicked on the shape that they label */
function takerOf(words) {
  const taker = lineage(words).find((box) => getComputedStyle(box).pointerEvents !== "none");
  return taker && boxOf(taker).height <= TALLEST.row ? taker : words;
}

/**
 * An e-mail address or a number has no setter for its selection.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {number} from
 * @param {number} to
 */
function selectByMoves(field, from, to) {
  field.select();
  getSelection()?.modify("move", "backward", "lineboundary");
  for (let at = 0; at < to; at++) getSelection()?.modify(at < from ? "move" : "extend", "forward", "character");
}

/** The element that has the focus, or the frame that it is in. */
export function findFocus() {
  const element = focusedElement() ?? document.documentElement;
  if (frameIds.has(element)) return { inner: frameIds.get(element) };
  const field = closest(element, "[role=group]");
  const target = field && sectionsOf(field).includes(element) ? field : element;
  return { document: documentKey, id: idOf(target), name: roleOf(target) ? nameOf(target, roleOf(target)) : "" };
}
