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

  let index = MONTHS.findIndex((start) => new RegExp(`(?<!\\p{L})(${start})`, "iu").test(text));
  if (index < 0) index = indexInLanguage(text, language);
  return { month: index + 1, year: Number(/(?<!\d)(19|20)\d\d(?!\d)/.exec(text)?.[0] ?? 0) };
}

/**
 * One month's name may hold another's, as «11月» holds «1月», so the longest that the text has is the one.
 * @param {string} text
 * @param {string} language
 */
function indexInLanguage(text, language) {
  const format = new Intl.DateTimeFormat(language, { month: "long" });
  const names = MONTHS.map((_, month) => format.format(new Date(2020, month, 15)).toLowerCase());
  const [longest] = names.filter((name) => text.toLowerCase().includes(name)).sort((a, b) => b.length - a.length);
  return names.indexOf(longest);
}
