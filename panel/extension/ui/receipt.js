// Follows the host's receipt. It is stored with its errand as it grows, and shown once that has ended.

import { clearAgain, save } from './conversation.js';
import { append, appendUnder, follow } from './log.js';
import { mcpEnabled } from './mcp.js';
import { receiptCard, unknownSteps } from './receipt-card.js';
import * as session from './session.js';

/** @import {Entry, Line} from './store.js' */

/**
 * The receipt that the host is keeping. One with no errand is an MCP client's, and is not stored.
 * @type {{lines: Line[], errand?: Entry, running?: boolean, card?: HTMLElement}}
 */
let current = { lines: [] };

export function startReceipts() {
  session.on('frame', ({ method, params }) => method === 'receipt' && take(params.entries ?? []));
  session.on('sent', ({ method }) => {
    if ((method === 'begin' || method === 'resume') && !current.running) current = { lines: [] };
  });
  session.on('lost', () => (current = { lines: [] }));
}

/** @param {Entry} errand the words that began it */
export function beginReceipt(errand) {
  current = { lines: [], errand, running: true };
}

export function endReceipt() {
  current.running = false;
  draw();
}

/** @param {Line[]} lines */
function take(lines) {
  if (!current.running && !continues(lines)) current = { lines: [] };
  current.lines = lines;
  if (current.errand) {
    current.errand.receipt = structuredClone(lines); // clearing it of secrets changes it
    if (current.running) save();
    else clearAgain();
  }
  if (!current.running) draw();
}

/**
 * Tells a slow site's late answer from the list of an errand that an MCP client has begun.
 * @param {Line[]} lines
 */
function continues(lines) {
  if (current.lines.length === 0) return !current.errand || !mcpEnabled();
  return current.lines.every(({ site, text }, n) => lines[n]?.site === site && lines[n].text === text);
}

function draw() {
  const { lines, errand, card: old } = current;
  if (lines.length === 0) return;
  const card = (current.card = receiptCard(lines));
  card.querySelector('details')?.toggleAttribute('open', Boolean(old?.querySelector('details[open]')));
  if (errand && old) {
    old.replaceWith(card);
  } else {
    old?.remove();
    (errand ? appendUnder : append)(card);
  }
  if (unknownSteps(lines).length > (old?.querySelectorAll('[data-outcome="unknown"]').length ?? 0)) follow();
}
