// Whether two colours can be told apart, and what a person would call one.

import { FAINTEST } from "./limits.js";

/** @typedef {number[]} Colour red, green, blue and alpha */

/**
 * @param {Colour} ink
 * @param {Colour | null} behind null for a picture
 */
export function contrasts(ink, behind, opacity = 1) {
  const difference = behind
    ? Math.max(Math.abs(ink[0] - behind[0]), Math.abs(ink[1] - behind[1]), Math.abs(ink[2] - behind[2]))
    : 255;
  return difference * ink[3] * opacity >= FAINTEST.contrast;
}

/** Hues in degrees, each with the word for all up to it. */
const HUES = /** @type {const} */ ([
  [15, "red"],
  [42, "orange"],
  [70, "yellow"],
  [170, "green"],
  [200, "cyan"],
  [255, "blue"],
  [295, "purple"],
  [340, "pink"],
  [360, "red"],
]);

/**
 * The plain word for a colour. snapshot/words.go has the same words in Russian.
 * @param {Colour} colour
 */
export function colourWord([red, green, blue]) {
  const most = Math.max(red, green, blue);
  const least = Math.min(red, green, blue);
  if (most - least < 24) {
    if (most < 60) return "black";
    return least > 230 ? "white" : "grey";
  }
  const hue = ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  if (hue > 12 && hue < 50 && most < 175) return "brown";
  if ((hue < 15 || hue > 340) && least > 150) return "pink";
  if (hue < 65 && least > 160 && most - least < 70) return "beige";
  return HUES.find(([upTo]) => hue <= upTo)?.[1];
}
