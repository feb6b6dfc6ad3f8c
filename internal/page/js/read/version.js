// Whether a document is as it was when it was last read for further parts, so that they can be cut from that reading.

import { documentKey } from "../base/registry.js";
import { everywhere, found } from "../base/survey.js";

/**
 * Set while the page is as it was at the last whole collection.
 * @type {{observer: MutationObserver, values: string} | null}
 */
let lastWhole = null;

function fieldValues() {
  return /** @type {HTMLInputElement[]} */ (everywhere("input, textarea, select"))
    .map(({ value, checked }) => `${value}${checked}`)
    .join();
}

export function forgetWhole() {
  lastWhole?.observer.disconnect();
  lastWhole = null;
}

/** Watches for the first change only, so that it costs an idle page nothing. */
export function rememberWhole() {
  lastWhole = { observer: new MutationObserver(forgetWhole), values: fieldValues() };
  for (const root of found.roots)
    lastWhole.observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

export const readVersion = () => ({ key: documentKey, unchanged: lastWhole?.values === fieldValues() });
