// Draws a conversation's entries in the log.

import { button, make } from './dom.js';
import { append, lastEntry } from './log.js';
import { renderMarkdown } from './markdown.js';
import { settledCard } from './question-card.js';
import { foldedDetails } from './remedy.js';
import { grouped, worded } from './words.js';

const COPIED_MS = 2000;

/** @param {import('./store.js').Entry} entry */
export function showEntry(entry) {
  const { kind, text = '', word } = entry;
  if (kind === 'step' || kind === 'remark') return showStep(entry);
  if (kind === 'question') return append(settledCard(entry));
  if (kind !== 'person') foldSteps();
  if (entry.attached)
    append(make('ul', 'chips', ...entry.attached.map((tab) => make('li', '', make('span', '', tab.text)))));
  if (kind === 'answer') append(make('article', 'answer', ...answerParts(entry), copyButton(text)));
  else if (word) append(worded(make('p', kind), word));
  else append(make('p', kind, text));
  if (entry.details) append(foldedDetails(entry.details));
}

/**
 * Steps in a row share a list, whose heading counts them and those that failed.
 * @param {import('./store.js').Entry} entry
 */
function showStep({ kind, text = '', failed }) {
  let group = lastEntry();
  if (!group?.matches('.steps')) {
    const made = make('details', 'steps', make('summary', ''));
    made.open = true;
    append((group = made));
  }
  group.append(make('p', failed ? `${kind} failed` : kind, text));
  const [steps, failures] = ['.step', '.failed'].map((selector) => group.querySelectorAll(selector).length);
  const heading = /** @type {HTMLElement} */ (group.firstElementChild);
  worded(heading, failures ? 'stepsFailed' : 'steps', steps, failures);
  // One step takes no more room than a heading would.
  heading.hidden = steps < 2;
}

function foldSteps() {
  for (const group of document.querySelectorAll('.steps:not(.done)')) {
    group.classList.add('done');
    if (group.querySelector('summary:not([hidden])')) group.removeAttribute('open');
  }
}

/**
 * What a saved errand shows is a page's words, and so no Markdown.
 * @param {import('./store.js').Entry} answer
 */
function answerParts({ text = '', tokens, saved }) {
  if (saved) return [make('p', 'plain', text), worded(make('span', 'tokens'), 'withoutModel')];
  return [...renderMarkdown(text), ...(tokens ? [worded(make('span', 'tokens'), 'tokens', grouped(tokens))] : [])];
}

/** @param {string} text */
function copyButton(text) {
  const copy = button('copy', async () => {
    const copied = await navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
    worded(copy, copied ? 'copied' : 'notCopied');
    setTimeout(worded, COPIED_MS, copy, 'copy');
  });
  copy.classList.add('link');
  return copy;
}
