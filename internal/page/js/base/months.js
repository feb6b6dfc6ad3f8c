// Reads a month and a year from a calendar's caption or from a date.

import { MONTHS } from "./vocabulary.js";

/**
 * @param {string} text
 * @param {string} language the page's, for a month that is named in neither Russian nor English
 * @returns {{month: number, year: number}} January is 1; 0 for what the text does not give
 */
export function parseMonth(text, language) {
  const yearFirst = /\b((?:19|20)\d\d)[-./年] ?(\d\d?)\b/.exec(text);
  if (yearFirst) return { month: Number(yearFirst[2]), year: Number(yearFirst[1]) };
  const monthFirst = /\b(\d\d?)[./]((?:19|20)\d\d)\b/.exec(text);
  if (monthFirst) return { month: Number(monthFirst[1]), year: Number(monthFirst[2]) };

  const localName = (/** @type {number} */ month) =>
    new Date(2020, month, 15).toLocaleDateString(language, { month: "long" }).toLowerCase();
  let index = MONTHS.findIndex((start) => new RegExp(`(?<!\\p{L})(${start})`, "iu").test(text));
  if (index < 0) index = MONTHS.findIndex((_, month) => text.toLowerCase().includes(localName(month)));
  return { month: index + 1, year: Number(/(?<!\d)(19|20)\d\d(?!\d)/.exec(text)?.[0] ?? 0) };
}
