// The open conversation: what the log shows of it, what is stored, and what a new host is told.
// The log has the words as they came. The store gets none that the host has not cleared of secrets, and no
// password that the person has typed.

import { showEntry } from './entries.js';
import { make } from './dom.js';
import { append, appendUnder, clearLog, follow } from './log.js';
import { mcpEnabled } from './mcp.js';
import { addressWithout, passwordsIn, without } from './passwords.js';
import { receiptCard, unknownSteps } from './receipt-card.js';
import * as session from './session.js';
import { showToast } from './sight.js';
import * as store from './store.js';
import { tableCard } from './table-card.js';
import { t, worded } from './words.js';

/** How much of a conversation a new host is told, which has to fit one request. */
const RESUMED_TURNS = 10;
const RESUMED_CHARACTERS = 4000;
/** How many of the latest entries are cleared again when more secrets may be known. */
const RECLEARED = 200;
/** The keys of a stored record that hold words of the person, the model or a page, and those that hold addresses. */
const TEXTS = new Set(['text', 'words', 'details', 'choice', 'title', 'note', 'columns', 'cells']);
const ADDRESSES = new Set(['url', 'link']);

let current = store.newConversation();
/** Whether the host's model knows the open conversation. */
let known = false;
/** @type {WeakSet<store.Entry>} */
const uncleared = new WeakSet();
/** @type {WeakMap<store.Entry, string>} the person's messages as they were typed */
const typed = new WeakMap();
/** @type {WeakMap<store.Conversation, string[]>} they outlast their message, which may be replaced or replayed */
const knownPasswords = new WeakMap();
/** @type {Set<string>} */
const deleted = new Set();
/** @type {(() => void)[]} */
const listeners = [];

/** Opens the conversation that was open last. */
export async function restoreConversation() {
  session.on('lost', () => (known = false));
  session.on('frame', ({ method, params }) => method === 'panel.joined' && notePasswords(params.passwords));
  const id = localStorage.getItem('conversation');
  show((id && (await store.load(id).catch(() => undefined))) || current);
}

/** @param {() => void} listener */
export function onConversation(listener) {
  listeners.push(listener);
}

function changed() {
  for (const listener of listeners) listener();
}

export function conversationId() {
  return current.id;
}

export function lastEntry() {
  return current.entries.at(-1);
}

/** The last errand, with the notes that were added to it on the way, and whether it did more than read. */
export function lastErrand() {
  const start = current.entries.findLastIndex(({ ask }) => ask);
  if (start < 0) return undefined;
  const entries = current.entries.slice(start);
  const { ask, may, tab, saved, receipt = [] } = entries[0];
  const said = entries.filter(({ kind }) => kind === 'person').map((entry) => typed.get(entry) ?? entry.text);
  const acted = receipt.length > 0 || entries.some(mayHaveActed);
  return { start, ask, words: said.join('\n'), may, tab, saved, acted };
}

/**
 * An errand that was cut off may have been in the middle of a step.
 * @param {store.Entry} entry
 */
function mayHaveActed({ kind, reads, word }) {
  return (kind === 'step' && !reads) || word === 'closed' || word === 'interrupted';
}

/** Takes the last errand out of the conversation, unless it has acted: the person and the model must know that. */
export function retractErrand() {
  const errand = lastErrand();
  if (!errand || errand.acted) return;
  current.entries.length = errand.start;
  draw();
  session.request('resume', { turns: turns() });
  known = true;
}

/** The tables that the agent has gathered or chosen in the open conversation. */
export function gatheredTables() {
  return current.entries.flatMap(({ tables = [] }) => tables);
}

/** The passwords that the person has typed in the open conversation. */
export function typedPasswords() {
  return passwordsOf(current);
}

/** @param {store.Conversation} conversation */
function passwordsOf(conversation) {
  return knownPasswords.get(conversation) ?? [];
}

/**
 * The model may repeat a password after the panel has reloaded, so the worker remembers them for as long as the host.
 * @param {string[]} found
 */
function notePasswords(found) {
  const passwords = [...new Set([...typedPasswords(), ...found])];
  knownPasswords.set(current, passwords);
  if (passwords.length > 0) session.tell('panel.passwords', { passwords });
}

/**
 * Copies what is to be stored, leaving the passwords out of its texts and addresses.
 * @template T
 * @param {T} record
 * @param {string[]} passwords
 * @returns {T}
 */
export function withoutPasswords(record, passwords) {
  const safe = JSON.stringify(record, (key, value) => {
    if (value && ADDRESSES.has(key)) return addressWithout(value, passwords);
    if (!value || !TEXTS.has(key)) return value;
    return Array.isArray(value) ? value.map((text) => without(text, passwords)) : without(value, passwords);
  });
  return JSON.parse(safe);
}

/** Whether a step of the last errand may have gone through. */
export function outcomeUnknown() {
  return unknownSteps(current.entries.findLast(({ ask }) => ask)?.receipt ?? []).length > 0;
}

/**
 * Leaves the open conversation, and whatever runs in it, for another.
 * @param {store.Conversation} [conversation] a new one by default
 */
export function switchTo(conversation = store.newConversation()) {
  // A new host would drop the MCP clients, who have no part in a conversation.
  if (mcpEnabled() && !session.working()) session.request('resume', { turns: [] });
  else session.restart();
  known = false;
  show(conversation);
}

/** @param {string} id */
export function isDeleted(id) {
  return deleted.has(id);
}

/** @param {string} id */
export async function deleteConversation(id) {
  deleted.add(id);
  if (id === current.id) switchTo();
  await store.remove(id);
}

/** Has the model take up the conversation, unless it knows it. Call it right before an ask. */
export function resume() {
  if (current.entries.length > 0 && !known) session.request('resume', { turns: turns() });
}

/**
 * Starts an errand. One that is being replayed takes the place of what was stored of it.
 * @param {store.Entry} entry its first
 */
export function beginErrand(entry) {
  const earlier = current.entries.findIndex(({ ask }) => ask === entry.ask);
  if (earlier >= 0) {
    current.entries.length = earlier;
    draw();
  }
  known = true;
  add(entry);
}

/** @param {store.Entry} entry */
export function add(entry) {
  showEntry(entry);
  if (entry.kind === 'person') noteTyped(entry);
  record(entry);
}

/** @param {store.Entry} entry */
function noteTyped(entry) {
  const { text = '' } = entry;
  const passwords = passwordsIn(text, lastEntry()?.kind === 'answer' ? lastEntry()?.text : '');
  typed.set(entry, text);
  notePasswords(passwords);
  if (passwords.length > 0) append(worded(make('p', 'note password'), 'typedPassword'));
}

/**
 * Adds an entry that the caller draws.
 * @param {store.Entry} entry
 */
export function record(entry) {
  current.entries.push(entry);
  current.updated = Date.now();
  if (entry.text) uncleared.add(entry);
  changed();
  keep(current, [entry]);
}

/** Stores the conversation after one of its entries has got what comes without secrets, such as a receipt. */
export function save() {
  keep(current, []);
}

/** Clears the stored words again: the host may since have learnt that some of them are a password. */
export function clearAgain() {
  keep(current, current.entries.slice(-RECLEARED));
}

/**
 * @param {store.Conversation} conversation
 * @param {store.Entry[]} entries
 */
async function keep(conversation, entries) {
  if (session.linked()) await Promise.all(entries.filter(({ text }) => text).map(clear));
  const cleared = conversation.entries.filter((entry) => !uncleared.has(entry));
  if (deleted.has(conversation.id) || !cleared.some(({ ask }) => ask)) return;
  const safe = withoutPasswords(cleared, passwordsOf(conversation));
  await store.save({ ...conversation, entries: safe }).catch(() => showToast(t('unsaved')));
}

/** @param {store.Entry} entry */
async function clear(entry) {
  const lines = [...(entry.receipt ?? []), ...(entry.attached ?? [])].map((line) => scrub(line, 'text'));
  const done = await Promise.all([scrub(entry, 'text'), scrub(entry, 'words'), scrub(entry, 'details'), ...lines]);
  if (done.every(Boolean)) uncleared.delete(entry);
}

/**
 * @param {{text?: string, words?: string, details?: string}} holder
 * @param {'text' | 'words' | 'details'} key
 * @returns {Promise<boolean>} false if the host has gone
 */
async function scrub(holder, key) {
  if (!holder[key]) return true;
  const { result } = await session.request('scrub', { text: holder[key] });
  if (result) holder[key] = result.text;
  return Boolean(result);
}

/** @param {store.Conversation} conversation */
function show(conversation) {
  current = conversation;
  localStorage.setItem('conversation', current.id);
  const { kind = '' } = lastEntry() ?? {};
  if (['person', 'remark', 'step', 'question'].includes(kind)) current.entries.push({ kind: 'note', word: 'closed' });
  draw();
  changed();
}

function draw() {
  clearLog();
  /** @type {store.Entry | undefined} */
  let opening;
  const endErrand = () => {
    for (const table of opening?.tables ?? []) appendUnder(tableCard(table));
    if (opening?.receipt?.length) appendUnder(receiptCard(opening.receipt));
  };
  for (const entry of current.entries) {
    if (entry.ask) {
      endErrand();
      opening = entry;
    }
    showEntry(entry);
  }
  endErrand();
  if (outcomeUnknown()) follow();
}

/** An errand with no answer is told by its steps, so that the model does not take them again. */
function turns() {
  /** @type {{question: string, answer?: string, steps: string[], receipt: store.Line[]}[]} */
  const all = [];
  for (const { kind, text = '', word, ask, saved, receipt = [] } of current.entries) {
    const turn = all.at(-1);
    if (ask) all.push({ question: text, steps: [], receipt });
    else if (turn && kind === 'person') turn.question += `\n${text}`;
    else if (turn && kind === 'step') turn.steps.push(text);
    else if (turn && word === 'released') turn.steps.push(t(word));
    // What a saved errand shows is a page's words, which must not pass for the model's own.
    else if (turn && kind === 'answer') turn.answer = saved ? t('ranSaved') : text;
  }
  return all
    .slice(-RESUMED_TURNS)
    .map(({ question, answer, steps, receipt }) => ({
      question: question.slice(0, RESUMED_CHARACTERS),
      answer: (warning(receipt) + (answer ?? t('unfinished', steps.join('; ') || '—'))).slice(0, RESUMED_CHARACTERS),
    }));
}

/**
 * Tells the model of the steps that may have gone through. It goes before the answer, whose end may be cut off.
 * @param {store.Line[]} receipt
 */
function warning(receipt) {
  const steps = unknownSteps(receipt).map(({ site, text }) => `${text} (${site})`);
  return steps.length > 0 ? `${t('unknownForModel', steps.join('; '))}\n\n` : '';
}
