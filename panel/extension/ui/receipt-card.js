// Draws a receipt: what the host saw an errand type, send and ask.

import { make } from './dom.js';
import { worded } from './words.js';

/** @import {Line} from './store.js' */
/** @import {Word} from './words.js' */

/** @type {Record<string, Word>} */
const OUTCOMES = {
  done: 'sentDone',
  failed: 'sentFailed',
  blocked: 'sentBlocked',
  unknown: 'sentUnknown',
  allowed: 'allowed',
  declined: 'declined',
  unanswered: 'unanswered',
};

/**
 * The steps whose site has not said how they ended.
 * @param {Line[]} lines
 */
export function unknownSteps(lines) {
  return lines.filter(({ outcome }) => outcome === 'unknown');
}

/**
 * It is folded, but for the steps that may have gone through. Those stand above the fold, and cannot be put away.
 * @param {Line[]} lines
 */
export function receiptCard(lines) {
  const card = make('section', 'receipt');
  const unknown = unknownSteps(lines);
  if (unknown.length > 0) {
    const title = worded(make('strong', ''), 'unknownTitle');
    const advice = worded(make('p', ''), 'unknownAdvice');
    const steps = unknown.map(({ site, text }) => make('p', '', make('b', '', site), ': ', text));
    card.append(Object.assign(make('div', 'card unknown', title, ...steps, advice), { role: 'alert' }));
  }
  const sites = [...Map.groupBy(lines, ({ site }) => site)].flatMap(([site, own]) => [
    make('p', 'site', site),
    make('ul', '', ...own.map(row)),
  ]);
  card.append(make('details', '', summary(lines), ...sites, worded(make('p', 'caveat'), 'receiptCaveat')));
  return card;
}

/** @param {Line[]} lines */
function summary(lines) {
  /** @type {[Word, Line[]][]} */
  const groups = [
    ['countTyped', lines.filter(({ kind }) => kind === 'typed')],
    ['countSent', lines.filter(({ kind, outcome }) => kind === 'sent' && outcome !== 'blocked')],
    ['countBlocked', lines.filter(({ outcome }) => outcome === 'blocked')],
    ['countAsked', lines.filter(({ kind }) => kind === 'asked')],
  ];
  const counts = groups.filter(([, own]) => own.length > 0);
  return make('summary', '', ...counts.map(([word, own]) => worded(make('span', ''), word, own.length)));
}

/** @param {Line} line */
function row({ kind, text, field, outcome = '' }) {
  const label = make('span', 'outcome');
  if (kind === 'typed') worded(label, field ? 'typedIn' : 'typed', field ?? '');
  else worded(label, OUTCOMES[outcome] ?? 'sentUnknown');
  const item = make('li', kind, label, ': ', text);
  item.dataset.outcome = outcome;
  return item;
}
