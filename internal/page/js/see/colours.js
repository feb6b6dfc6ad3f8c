// The colours that things are drawn in, and drawn on.

import { contrasts } from "../base/palette.js";
import { pass } from "./pass.js";
/** @import { Colour } from "../base/palette.js" */
/** @import { Scope } from "./scope.js" */

/** @type {{colour: Colour | null}} what shows through a document that paints no background; null for a picture */
export const canvas = { colour: [255, 255, 255, 1] };

/**
 * @param {string} text a computed colour
 * @returns {Colour | null}
 */
export function colourOf(text) {
  let colour = pass.colours.get(text);
  if (colour === undefined) {
    if (text.startsWith("rgb")) colour = [...(text.match(/[\d.]+/g) ?? []).map(Number), 1].slice(0, 4);
    else colour = /^(url|none|context)/.test(text) ? null : convertColour(text);
    pass.colours.set(text, colour);
  }
  return colour;
}

/**
 * Has the browser convert a colour of another space.
 * @param {string} text
 */
function convertColour(text) {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return null;
  pixel.fillStyle = text;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = pixel.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
}

/** @param {string} text a computed shadow or gradient */
export function coloursIn(text) {
  return (text.match(/\b(rgba?|color|(ok)?l(ab|ch))\([^()]*\)/g) ?? [])
    .map(colourOf)
    .filter((colour) => colour !== null);
}

/**
 * Whether an element's background can be told from a colour.
 * @param {CSSStyleDeclaration} style
 * @param {Colour | null} other
 */
export function paintsAgainst({ backgroundImage, backgroundColor }, other) {
  return (
    backgroundImage.includes("url(") ||
    coloursIn(`${backgroundImage} ${backgroundColor}`).some((colour) => contrasts(colour, other))
  );
}

/**
 * @param {Scope} scope
 * @returns {Colour | null} the plain colour behind the element's content, or null if there is a picture
 */
export function backdropOf(scope) {
  if (scope.backdrop !== undefined) return scope.backdrop;
  const { style, parent } = scope;
  const colour = backgroundOf(style);
  if (!colour || colour[3] === 1) return (scope.backdrop = colour);
  const under = parent ? backdropOf(parent) : isDark(style.colorScheme) ? [18, 18, 18, 1] : canvas.colour;
  const blend = (/** @type {number} */ value, /** @type {number} */ i) =>
    i < 3 ? colour[i] * colour[3] + value * (1 - colour[3]) : 1;
  return (scope.backdrop = under && colour[3] ? under.map(blend) : under);
}

/**
 * The one colour of an element's own background, if it has only one. A gradient may be of one colour too.
 * @param {CSSStyleDeclaration} style
 */
function backgroundOf({ backgroundImage, backgroundColor }) {
  const colour = colourOf(backgroundColor);
  if (backgroundImage === "none") return colour;
  const stops = backgroundImage.includes("url(") ? [] : coloursIn(backgroundImage).filter((stop) => stop[3] > 0);
  const even = stops.length > 1 && [...stops, ...(colour ? [colour] : [])].every((stop) => !contrasts(stop, stops[0]));
  return even ? stops[0] : null;
}

/** @param {string} scheme the root's color-scheme */
function isDark(scheme) {
  if (scheme === "normal") scheme = document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? "";
  return scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
}
