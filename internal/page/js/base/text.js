// Plain functions of strings. Folding and money are defined in internal/text, for Go and for the script alike.

import defined from "../../../text/definitions.json" with { type: "json" };
import { LONGEST_LINE } from "./limits.js";

/** @param {string[][]} lists of patterns */
const anyOf = (...lists) => `(?:${lists.flat().join("|")})`;

// These find what Sums in internal/text/money.go does. As one pattern they would take each document ten
// milliseconds to compile, so the number is found first, and then what stands on each side of it.
const SPACE = "[ \\u00A0\\u2009\\u202F]?";
const IN_WORD = `[${defined.wordCharacters}]`;
const MULTIPLIER = `(?:${SPACE}${anyOf(defined.multipliers)})?`;
const NUMBER = new RegExp(`${defined.number}(?!\\d)`, "g");
const SIGN_AFTER = new RegExp(`^${MULTIPLIER}${SPACE}${anyOf(defined.signs)}(?!\\d)`, "iu");
const NAME_AFTER = new RegExp(
  `^${MULTIPLIER}${SPACE}(?:${anyOf(defined.names, defined.namesAfterOnly, defined.namesInCapitals)})(?!${IN_WORD})`,
  "i",
);
const TOKEN_BEFORE = new RegExp(`(?<=(${anyOf(defined.signs)}|${IN_WORD}+\\.?)(${SPACE}))`, "iuy");
const CURRENCY_BEFORE = new RegExp(`^${anyOf(defined.signs, defined.names)}$`, "u");

/** @param {string} text what follows a number */
function currencyAtStart(text) {
  if (!text) return "";
  const sign = SIGN_AFTER.exec(text);
  if (sign || !/^\s?[^\s!-@]/.test(text)) return sign?.[0] ?? ""; // most numbers have no word after them
  const name = NAME_AFTER.exec(text)?.[0] ?? "";
  const isOrdinaryWord = defined.namesInCapitals.some(
    (code) => name.toUpperCase().endsWith(code) && !name.endsWith(code),
  );
  return isOrdinaryWord ? "" : name;
}

/** @param {string} text what stands before a number */
function currencyAtEnd(text) {
  TOKEN_BEFORE.lastIndex = text.length;
  const token = TOKEN_BEFORE.exec(text);
  return token && CURRENCY_BEFORE.test(token[1].toLowerCase()) ? token[1] + token[2] : "";
}

/**
 * The amounts of money in a text, each with its currency.
 * @param {string} text
 */
export function sumsIn(text) {
  /** @type {string[]} */
  const sums = [];
  let taken = 0; // the last sum's currency is not the next one's too
  for (let match = NUMBER.exec(text); match; match = NUMBER.exec(text)) {
    const { 0: number, index } = match;
    const before = currencyAtEnd(text.slice(taken, index));
    const after = before ? "" : currencyAtStart(text.slice(index + number.length));
    if (!before && !after) continue;
    sums.push(before + number + after);
    taken = index + number.length + after.length;
  }
  return sums;
}

/** @param {string} text what follows a number */
export const startsWithCurrency = (text) => currencyAtStart(text) !== "";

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
    end =
      start + LONGEST_LINE + Math.max(text.slice(start + LONGEST_LINE, start + 2 * LONGEST_LINE).search(/[\s。，]/), 0);
    if (/[\uDC00-\uDFFF]/.test(text[end])) end++; // the second half of a character
    parts.push(text.slice(start, end));
  }
  return [...parts, text.slice(start)];
}
