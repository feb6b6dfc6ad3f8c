// A switch that is only drawn: a track, with a knob at one of its ends.

import { boxOf, matches, own, queryAll } from "../base/dom.js";
import { TALLEST } from "../base/limits.js";
import { colourOf } from "../see/colours.js";

/** @typedef {{left: number, width: number, height: number}} Knob left is counted from the track's own edge */

/** @param {CSSStyleDeclaration} style */
const isFilled = (style) => !!colourOf(style.backgroundColor)?.[3];

/**
 * The filled shapes on a track: its elements, and those that only CSS draws.
 * @param {Element} track
 * @returns {Knob[]}
 */
function shapesOn(track) {
  const parts = queryAll(track, ":not(svg, svg *, img)").filter((part) =>
    [null, "::before"].some((pseudo) => isFilled(getComputedStyle(part, pseudo))),
  );
  const drawn = ["::before", "::after"]
    .map((pseudo) => getComputedStyle(track, pseudo))
    .filter((style) => style.content !== "none" && style.position === "absolute" && isFilled(style));
  return [
    ...parts.map(boxOf).map(({ left, width, height }) => ({ left: left - boxOf(track).left, width, height })),
    ...drawn.map((style) => {
      const [width, height] = [parseFloat(style.width), parseFloat(style.height)];
      const moved = (parseFloat(style.translate) || 0) * (/^\S*%/.test(style.translate) ? width / 100 : 1);
      const left = parseFloat(style.left) + parseFloat(style.marginLeft) + new DOMMatrix(style.transform).e + moved;
      return { left, width, height };
    }),
  ];
}

/**
 * Whether a drawn switch is on. It is undefined for anything else.
 * @param {Element} element a button, or what looks like one
 */
export function switchStateOf(element) {
  const { width, height } = boxOf(element);
  const isTrack = height >= 10 && height <= TALLEST.line && width >= 1.4 * height && width <= 3 * height;
  if (!isTrack || own(element, "textContent")?.trim() || matches(element, "[aria-pressed], [aria-expanded]")) return;
  const style = getComputedStyle(element);
  if (!parseFloat(style.borderRadius)) return;
  const knobs = shapesOn(element).filter(
    (shape) => shape.height >= 0.6 * height && Math.abs(shape.width - shape.height) <= 2,
  );
  if (knobs.length !== 1) return;
  const offCentre = knobs[0].left + knobs[0].width / 2 - width / 2;
  if (Math.abs(offCentre) < width / 10) return;
  return style.direction === "rtl" ? offCentre < 0 : offCentre > 0;
}
