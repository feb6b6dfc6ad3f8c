// Draws a question: what will happen, the total or the words, where from and to whom.

import { make } from './dom.js';
import { worded } from './words.js';

/** @import {Entry} from './store.js' */

/**
 * The card as it stays in the log, with its answer.
 * @param {Entry} entry
 */
export function settledCard(entry) {
  return make('section', 'card settled question', ...questionParts(entry), verdictLine(entry));
}

/** @param {Entry} entry */
export function verdictLine({ verdict = 'unanswered' }) {
  return make('div', 'answers', worded(make('span', `verdict ${verdict}`), verdict));
}

/**
 * @param {Entry} entry
 * @returns {HTMLElement[]}
 */
export function questionParts({ about = 'site', text = '', total, words, site, from, to }) {
  const title = worded(make('strong', ''), about === 'send' ? 'sending' : about);
  const parts = [title, make('p', 'what', text)];
  if (total) parts.push(make('p', 'total', total));
  if (words) parts.push(make('blockquote', 'words', words));
  const named = `.${to}`.endsWith(`.${site}`);
  const places = [...place('onSite', named ? '' : site), ...place('from', from), ...place('to', to)];
  return [...parts, make('dl', '', ...places)];
}

/**
 * @param {import('./words.js').Word} label
 * @param {string | undefined} name
 */
function place(label, name) {
  return name ? [worded(make('dt', ''), label), make('dd', label, name)] : [];
}
