// The words that tell what an icon shows, from a class, an id or a file's name.

import { STATE_WORDS, STYLING_WORDS } from "../base/vocabulary.js";

/** @param {string} address */
export function fileName(address) {
  return address.startsWith("data:") ? "" : (/([\w-]+)(\.\w+)?$/.exec(address.split("?")[0].slice(-100))?.[1] ?? "");
}

/** @param {string} hint */
export function tellingWords(hint) {
  const words = hint
    .slice(0, 100)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/);
  return words
    .filter((word) => word && !STYLING_WORDS.test(word) && !STATE_WORDS.test(word))
    .slice(0, 4)
    .join(" ");
}
