// Where the words, the fields and the frames lie on the screen, so that Go can cover the secret ones in a picture.
// Unlike a reading it leaves out nothing that is drawn, however faint, and nothing behind a dialog.

import { OPAQUE, boxOf, childrenOf, tagOf } from "../base/dom.js";
import { documentKey, frameIds } from "../base/registry.js";
import { found } from "../base/survey.js";
import { describeFields } from "./fields.js";

/** How far off the screen words are still sent, in pixels: a caption there may tell that those on it are a secret. */
const MARGIN = 400;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{text: string, boxes: Box[]}} Run a text node */

/** @type {(box: Box) => Box} */
const plain = ({ left, top, right, bottom }) => ({ left, top, right, bottom });

/** @type {(box: Box) => boolean} */
const isNear = (box) => box.right > box.left && box.bottom > -MARGIN && box.top < innerHeight + MARGIN;

export function readScreen() {
  const { fields, indexOf } = describeFields(new Set());
  return {
    key: documentKey,
    width: innerWidth,
    zoomed: visualViewport?.scale !== 1,
    lines: drawnLines().map((runs) => ({ runs })),
    fields,
    fieldBoxes: [...indexOf.keys()].map((field) => plain(boxOf(field))),
    frames: found.frames.filter((frame) => isNear(boxOf(frame))).map(describeFrame),
  };
}

/** @returns {Run[][]} the text nodes of each block */
function drawnLines() {
  /** @type {Run[][]} */
  const lines = [[]];
  const range = document.createRange();
  const breakLine = () => lines[lines.length - 1].length && lines.push([]);
  /** @param {Node} node */
  function visit(node) {
    if (node instanceof Text) {
      range.selectNodeContents(node);
      const boxes = [...range.getClientRects()].filter(isNear).map(plain);
      if (boxes.length) lines[lines.length - 1].push({ text: node.data, boxes });
    } else if (node instanceof Element && !OPAQUE.has(tagOf(node))) {
      const { display } = getComputedStyle(node);
      if (display === "none") return;
      const isBlock = tagOf(node) === "br" || (!display.startsWith("inline") && display !== "contents");
      if (isBlock) breakLine();
      childrenOf(node).forEach(visit);
      if (isBlock) breakLine();
    }
  }
  if (document.documentElement) visit(document.documentElement);
  return lines;
}

/** @param {Element} frame */
function describeFrame(frame) {
  const box = boxOf(frame);
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    id: frameIds.get(frame),
    box: plain(box),
    x: box.left + frame.clientLeft + parseFloat(paddingLeft),
    y: box.top + frame.clientTop + parseFloat(paddingTop),
    transformed: Math.abs(box.width - offsetWidth) > 1 || Math.abs(box.height - offsetHeight) > 1,
  };
}
