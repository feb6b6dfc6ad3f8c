// Masks the counters and clocks in a text, which change while the thing that it names stays the same.

import { startsWithCurrency, sumsIn } from "../base/text.js";
import { UNITS } from "../base/vocabulary.js";

/** A date, a time, or a number with the word after it. */
const NUMBER = /(\d{1,4}[./-]\d\d[./-]\d{2,4})|(\d{1,2}:\d\d(?::\d\d)?)|\d+(?:[ .,]\d+)*( ?\p{L}+)?/gu;

/** What stands before a number that names something, and before one that counts. */
const BEFORE_KEY = /(№|#|\bNo\.?|\bID:?) ?$|\p{L}-?$/iu;
const BEFORE_COUNT = /(остал\p{L}*|всего|ещё|еще|через|left|total|in) $/iu;

/**
 * Masks the counters and clocks among some words.
 * @param {string[]} words
 * @param {boolean} [mayLeadWithKey] a bare number at the start of a row is its key
 */
export function steady(words, mayLeadWithKey = true) {
  return words.map((text, i, all) => {
    if (!/^\d+\.?$/.test(text)) return maskCounters(text);
    const next = all[i + 1] ?? "";
    const isAmount = text.length <= 3 || startsWithCurrency(next) || next.startsWith("шт");
    const isKey = i === 0 ? mayLeadWithKey : /(№|#|\bNo\.?|\bID:?)$/i.test(all[i - 1]) || !isAmount;
    return isKey ? text : maskCounters(text);
  });
}

/**
 * Masks the numbers that count or time something, and keeps those that name something.
 * @param {string} text
 */
export function maskCounters(text) {
  if (!/\d/.test(text)) return /^(только что|сейчас|just now|now)$/i.test(text) ? "# ago" : text;
  if (/^.{0,12}\d.{0,14}(назад|ago)$/.test(text)) return "# ago";
  return text.replace(NUMBER, (number, date, time, word = "", at) => {
    const before = text.slice(0, at);
    const after = text.slice(at + number.length - word.length);
    if (date || BEFORE_KEY.test(before)) return number;
    const isMeasure = time || /^ ?%/.test(after) || startsWithCurrency(after) || UNITS.test(word);
    const endsName = /\p{L} $/u.test(before) && !BEFORE_COUNT.test(before); // as in «Глава 2»
    return endsName && !isMeasure ? number : "#";
  });
}

/** @param {string} text its sums of money, as one text to compare */
export function sumsKey(text) {
  return sumsIn(text).join().replace(/\s/g, "");
}
