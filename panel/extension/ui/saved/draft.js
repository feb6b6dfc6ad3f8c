// What the person has entered for a run, until the host begins it. It may hold a secret, so it is never stored.

import { conversationId } from '../conversation.js';

/**
 * @typedef {object} Pasted a list as it stands in its field
 * @property {string} text
 * @property {boolean} open a list that is folded away is no part of the run
 * @property {boolean} fromPage
 * @property {{hasHeader?: boolean, columns?: string[]}} chosen what is not left to the host's guess
 */

/** @typedef {{values: Map<string, string>, pasted: Pasted}} Draft */

/** @type {{id: string, conversation: string, draft: Draft} | undefined} */
let kept;

/**
 * @param {string} id the errand's
 * @param {Draft} draft
 */
export function keepDraft(id, draft) {
  kept = { id, conversation: conversationId(), draft };
}

/** @param {string} [id] the errand's */
export function keptDraft(id) {
  return kept && kept.id === id && kept.conversation === conversationId() ? kept.draft : undefined;
}

export function dropDraft() {
  kept = undefined;
}

/** @returns {Draft} */
export function newDraft() {
  return { values: new Map(), pasted: { text: '', open: false, fromPage: false, chosen: {} } };
}
