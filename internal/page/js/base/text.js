// Plain functions of strings. Folding and money are defined in internal/text, for Go and for the script alike.

import defined from "../../../text/definitions.json" with { type: "json" };
import { LONGEST_LINE } from "./limits.js";

/** @param {string[][]} lists of patterns */
const anyOf = (...lists) => `(?:${lists.flat().join("|")})`;

const SPACE = "[ \u00A0\u2009\u202F]?";
const SIGN = anyOf(defined.signs);
const NAME_AFTER = anyOf(defined.names, defined.namesAfterOnly);
const AMOUNT = `${defined.number}(?:${SPACE}${anyOf(defined.multipliers)})?${SPACE}`;
const WORD_END = "(?![\\p{L}\\d])";

/** The forms of sumPattern in internal/text/money.go. The group is a name that counts only in capitals. */
const SUM = new RegExp([
  `${AMOUNT}${SIGN}(?!\\d)`,
  `${AMOUNT}(?:${NAME_AFTER}|(${anyOf(defined.namesInCapitals)}))${WORD_END}`,
  `${SIGN}${SPACE}${defined.number}(?!\\d)`,
  `(?<![\\p{L}\\d])${anyOf(defined.names)}${SPACE}${defined.number}(?!\\d)`,
].join("|"), "giu");

const STARTS_WITH_CURRENCY = new RegExp(`^${SPACE}(?:${SIGN}|${NAME_AFTER}${WORD_END})`, "iu");

/**
 * The amounts of money in a text, each with its currency.
 * @param {string} text
 */
export function sumsIn(text) {
  if (!/\d/.test(text)) return [];
  const isSum = (/** @type {RegExpExecArray} */ [, name]) => !name || name === name.toUpperCase();
  return [...text.matchAll(SUM)].filter(isSum).map(([sum]) => sum);
}

/** @param {string} text what follows a number */
export const startsWithCurrency = (text) => STARTS_WITH_CURRENCY.test(text);

/**
 * A text in small letters, with ё as е.
 * @param {string} text
 */
export function foldLetters(text) {
  let folded = text.toLowerCase();
  for (const [letter, same] of Object.entries(defined.sameLetters)) folded = folded.replaceAll(letter, same);
  return folded;
}


/** @param {string} text */
export function squeeze(text) {
  return (/[^\S ]| {2}/.test(text) ? text.replace(/\s+/g, " ") : text).trim();
}

/** @param {string} text */
export function withoutGlyphs(text) {
  return text.replace(/\p{Co}/gu, "").trim();
}

/**
 * Cuts a very long text, at spaces if it has any.
 * @param {string} text
 */
export function splitLong(text) {
  const parts = [];
  let start = 0;
  for (let end; text.length - start > 2 * LONGEST_LINE; start = end) {
    end = start + LONGEST_LINE + Math.max(text.slice(start + LONGEST_LINE, start + 2 * LONGEST_LINE).search(/[\s。，]/), 0);
    if (/[\uDC00-\uDFFF]/.test(text[end])) end++; // the second half of a character
    parts.push(text.slice(start, end));
  }
  return [...parts, text.slice(start)];
}
