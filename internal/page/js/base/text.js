// Plain functions of strings.

import { LONGEST_LINE } from "./limits.js";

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
