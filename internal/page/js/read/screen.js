// Where the words, the fields and the frames lie on the screen, so that Go can cover the secret ones in a picture.
// Unlike a reading it leaves out nothing that is drawn, however faint, and nothing behind a dialog.

import { OPAQUE, attribute, boxOf, childrenOf, parentOf, tagOf } from "../base/dom.js";
import { documentKey, frameIds } from "../base/registry.js";
import { found } from "../base/survey.js";
import { describeFields } from "./fields.js";

/** How far off the screen words are still sent, in pixels: a caption there may tell that those on it are a secret. */
const MARGIN = 400;

/** A gap of more pixels than this parts two words, as a space does. */
const WORD_GAP = 2;

/** For how many milliseconds after a reading its words, fields and frames are followed. */
const FOLLOWED_FOR = 5000;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{text: string, boxes: Box[]}} Run a text node, or words that an element draws by itself */

/** @type {(box: Box) => Box} */
const plain = ({ left, top, right, bottom }) => ({ left, top, right, bottom });

/** @type {(box: Box) => boolean} */
const isNear = (box) => box.right > box.left && box.bottom > -MARGIN && box.top < innerHeight + MARGIN;

/**
 * The area in which each node of the last reading has been since. A picture is taken between two readings, and a secret
 * may be elsewhere in it though both find it in one place.
 * @type {Map<Node, Box>}
 */
let areas = new Map();

export function readScreen() {
  const { fields, indexOf } = describeFields(new Set());
  const frames = found.frames.filter((frame) => isNear(areaOf(frame)));
  const { lines, drawn } = drawnLines();
  const screen = {
    key: documentKey,
    width: innerWidth,
    zoomed: visualViewport?.scale !== 1,
    lines: lines.map((runs) => ({ runs })),
    fields,
    fieldBoxes: [...indexOf.keys()].map(areaOf),
    frames: frames.map(describeFrame),
  };
  follow([...drawn, ...indexOf.keys(), ...frames]);
  return screen;
}

/** @param {Node[]} nodes */
function follow(nodes) {
  const followed = (areas = new Map(nodes.map((node) => [node, boundsOf(node)])));
  const until = performance.now() + FOLLOWED_FOR;
  requestAnimationFrame(function look() {
    if (areas !== followed) return;
    for (const node of nodes) followed.set(node, areaOf(node));
    if (performance.now() < until) requestAnimationFrame(look);
    else followed.clear();
  });
}

/** @param {Node} node */
function rangeOf(node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return range;
}

/** @type {(node: Node) => Box} */
const boundsOf = (node) => plain(node instanceof Element ? boxOf(node) : rangeOf(node).getBoundingClientRect());

/**
 * @param {Node} node
 * @returns {Box} one around all the places that it has had since the last reading
 */
function areaOf(node) {
  const [now, earlier] = [boundsOf(node), areas.get(node)];
  if (!earlier || earlier.right <= earlier.left) return now;
  if (now.right <= now.left) return earlier;
  return {
    left: Math.min(now.left, earlier.left),
    top: Math.min(now.top, earlier.top),
    right: Math.max(now.right, earlier.right),
    bottom: Math.max(now.bottom, earlier.bottom),
  };
}

/** @type {(node: Node) => boolean} */
const hasMoved = (node) => areas.has(node) && JSON.stringify(areaOf(node)) !== JSON.stringify(boundsOf(node));

/** @returns {{lines: Run[][], drawn: Set<Node>}} the runs of each block, and the nodes that draw them */
function drawnLines() {
  /** @type {Run[][]} */
  const lines = [[]];
  /** @type {Set<Node>} */
  const drawn = new Set();
  const breakLine = () => lines[lines.length - 1].length && lines.push([]);
  /** @type {(node: Node, text: string, boxes: Box[]) => void} */
  function add(node, text, boxes) {
    if (!boxes.length || !text) return;
    const line = lines[lines.length - 1];
    const last = line.at(-1)?.boxes.at(-1);
    const apart = last && Math.max(boxes[0].left - last.right, last.left - boxes[0].right) > WORD_GAP;
    line.push({ text: apart && boxes[0].top < last.bottom ? " " + text : text, boxes });
    drawn.add(node);
  }
  /** @param {Node} node */
  function visit(node) {
    if (node instanceof Text) {
      const boxes = hasMoved(node) ? [areaOf(node)] : [...rangeOf(node).getClientRects()];
      add(node, node.data, boxes.filter(isNear).map(plain));
    } else if (node instanceof Element) {
      const { display } = getComputedStyle(node);
      if (display === "none") return;
      const isBlock = tagOf(node) === "br" || (!display.startsWith("inline") && display !== "contents");
      const boxes = [areaOf(node)].filter(isNear);
      if (isBlock) breakLine();
      if (boxes.length) add(node, generatedWords(node, "::before") + ownWords(node), boxes);
      if (!OPAQUE.has(tagOf(node))) childrenOf(node).forEach(visit);
      if (boxes.length) add(node, generatedWords(node, "::after"), boxes);
      if (isBlock) breakLine();
    }
  }
  if (document.documentElement) visit(document.documentElement);
  return { lines, drawn };
}

/**
 * What an element draws that is neither a text node nor a field's value.
 * @param {Element} element
 */
function ownWords(element) {
  /** @type {(string | null | undefined)[]} */
  let words = [];
  if (element instanceof HTMLSelectElement && (element.multiple || element.size > 1))
    words = [...element.options].map((option) => option.label);
  else if (element instanceof HTMLInputElement && /^(button|submit|reset)$/.test(element.type)) words = [element.value];
  else if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)
    words = element.value ? [] : [element.placeholder];
  else if (element instanceof HTMLImageElement && !element.naturalWidth) words = [attribute(element, "alt")];
  return words.some(Boolean) ? ` ${words.join(" | ")} ` : "";
}

/**
 * The words of a style's `content`, in which the browser has filled in any `attr()`. An icon's glyph is none.
 * @param {Element} element
 * @param {"::before" | "::after"} part
 */
function generatedWords(element, part) {
  const strings = getComputedStyle(element, part).content.matchAll(/(url\()?"((?:[^"\\]|\\.)*)"/g);
  const words = [...strings].map(([, isAddress, string]) => (isAddress ? "" : string)).join("");
  return /[\p{L}\d]/u.test(words) ? ` ${words} ` : "";
}

/**
 * Whether an element, or one around it, is rotated or mirrored. That may leave its box as large as it was.
 * @param {Element | null} element
 * @returns {boolean}
 */
function isRotated(element) {
  if (!element) return false;
  const { transform, rotate, scale } = getComputedStyle(element);
  const { a, b, c, d } = new DOMMatrix(transform);
  const upright = a > 0 && d > 0 && !b && !c && /^(none|0deg)$/.test(rotate) && !scale.includes("-");
  return !upright || isRotated(parentOf(element));
}

/** @param {Element} frame */
function describeFrame(frame) {
  const box = boxOf(frame);
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const isScaled = Math.abs(box.width - offsetWidth) > 1 || Math.abs(box.height - offsetHeight) > 1;
  return {
    id: frameIds.get(frame),
    box: areaOf(frame),
    x: box.left + frame.clientLeft + parseFloat(paddingLeft),
    y: box.top + frame.clientTop + parseFloat(paddingTop),
    transformed: isScaled || isRotated(frame) || hasMoved(frame),
  };
}
