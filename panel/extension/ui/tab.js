// What a conversation keeps of an errand's tab. A tab's id holds only until the browser restarts, and may then name
// another tab.

import { toUnicode } from '../punycode/punycode.js';

/** @typedef {{id: string, run: string}} Tab */

/** Names this run of the browser. */
let run = '';

export async function learnRun() {
  const stored = await chrome.storage.session.get('run');
  run = String(stored.run ?? crypto.randomUUID());
  await chrome.storage.session.set({ run });
}

/**
 * @param {string | number} id
 * @returns {Tab}
 */
export function tabOf(id) {
  return { id: String(id), run };
}

/**
 * The id to give the host, unless the browser has restarted since. The host finds out whether the tab has closed.
 * @param {Tab | undefined} tab
 */
export function idOf(tab) {
  return tab?.run === run ? tab.id : undefined;
}

/**
 * A site's name as the person would search for it: пример.рф.
 * @param {string} [url]
 */
export function siteOf(url = '') {
  return /^https?:/.test(url) && URL.canParse(url) ? toUnicode(new URL(url).hostname).replace(/^www\./, '') : undefined;
}
