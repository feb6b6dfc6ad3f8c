// The list of stored conversations, in which one is found, and continued or deleted.

import { conversationId, deleteConversation, switchTo } from './conversation.js';
import { byId, confirmedButton, focusMessage, make, onClick } from './dom.js';
import { showing, showScreen } from './screens.js';
import { showToast } from './sight.js';
import * as store from './store.js';
import { language, t, worded } from './words.js';

const MAX_TITLE = 200;
/** How much of a found text is shown before the word that was searched for. */
const LEAD = 16;

const search = byId('search', HTMLInputElement);

/** @type {store.Conversation[]} */
let conversations = [];

export function startHistory() {
  onClick('open-history', async () => {
    if (showing('history')) return showScreen('chat');
    search.value = '';
    await reload();
    showScreen('history');
    focusList();
  });
  onClick('close-history', () => showScreen('chat'));
  onClick('restart', () => {
    switchTo();
    showScreen('chat');
    focusMessage();
  });
  search.addEventListener('input', draw);
}

async function reload() {
  conversations = await store.list().catch(() => []);
  search.hidden = conversations.length === 0;
  draw();
}

function focusList() {
  (search.hidden ? byId('close-history', HTMLElement) : search).focus();
}

function draw() {
  const words = fold(search.value).split(/\s+/).filter(Boolean);
  const found = conversations.filter((conversation) => {
    const texts = [...sitesOf(conversation), ...textsOf(conversation)].map(fold);
    return words.every((word) => texts.some((text) => text.includes(word)));
  });
  byId('conversations', HTMLElement).replaceChildren(...found.map((conversation) => row(conversation, words)));
  worded(byId('history-note', HTMLElement), found.length ? 'keptHere' : search.hidden ? 'noHistory' : 'notFound');
}

/** @param {string} text */
function fold(text) {
  return text.toLowerCase().replaceAll('ё', 'е');
}

/** @param {store.Conversation} conversation */
function textsOf({ entries }) {
  return entries.flatMap(({ text }) => text ?? []);
}

/**
 * Conversations from before sites were noted have them only in their receipts.
 * @param {store.Conversation} conversation
 */
function sitesOf({ entries }) {
  return [...new Set(entries.flatMap(({ sites, receipt = [] }) => sites ?? receipt.map(({ site }) => site)))];
}

/**
 * @param {store.Conversation} conversation
 * @param {string[]} words that were searched for
 */
function row(conversation, words) {
  const { id, updated } = conversation;
  const title = conversation.entries.find(({ ask }) => ask)?.text?.slice(0, MAX_TITLE) ?? '';
  const sites = sitesOf(conversation).join(', ');
  const when = new Date(updated).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
  const open = make('button', 'conversation', make('span', 'title', title));
  const unseen = words.find((word) => !fold(`${title} ${sites}`).includes(word));
  if (unseen) open.append(excerpt(conversation, unseen));
  if (sites) open.append(make('span', 'sites', sites));
  open.append(make('time', '', when));
  open.ariaCurrent = String(id === conversationId());
  open.addEventListener('click', () => {
    if (id !== conversationId()) switchTo(conversation);
    showScreen('chat');
  });
  const remove = confirmedButton('delete', async () => {
    await deleteConversation(id).catch(() => showToast(t('undeleted')));
    await reload();
    focusList();
  });
  return make('li', '', open, remove);
}

/**
 * @param {store.Conversation} conversation
 * @param {string} word
 */
function excerpt(conversation, word) {
  const text = textsOf(conversation).find((one) => fold(one).includes(word)) ?? '';
  const from = fold(text).indexOf(word);
  const to = from + word.length;
  const before = from > LEAD ? `…${text.slice(from - LEAD, from)}` : text.slice(0, from);
  return make('span', 'excerpt', before, make('mark', '', text.slice(from, to)), text.slice(to, to + MAX_TITLE));
}
