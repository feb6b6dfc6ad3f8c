// The list of stored conversations, from which one is continued or deleted.

import { conversationId, deleteConversation, switchTo } from './conversation.js';
import { button, byId, focusMessage, make, onClick } from './dom.js';
import { showing, showScreen } from './screens.js';
import * as store from './store.js';
import { language, worded } from './words.js';

const MAX_TITLE = 200;

export function startHistory() {
  onClick('open-history', () => (showing('history') ? showScreen('chat') : openHistory()));
  onClick('close-history', () => showScreen('chat'));
  onClick('restart', () => {
    switchTo();
    showScreen('chat');
    focusMessage();
  });
}

async function openHistory() {
  const conversations = await store.list().catch(() => []);
  byId('conversations', HTMLElement).replaceChildren(...conversations.map(row));
  worded(byId('history-note', HTMLElement), conversations.length ? 'keptHere' : 'noHistory');
  showScreen('history');
  byId('close-history', HTMLElement).focus();
}

/** @param {store.Conversation} conversation */
function row(conversation) {
  const { id, updated, entries } = conversation;
  const title = entries.find(({ ask }) => ask)?.text?.slice(0, MAX_TITLE) ?? '';
  const when = new Date(updated).toLocaleString(language(), { dateStyle: 'medium', timeStyle: 'short' });
  const open = make('button', 'conversation', make('span', 'title', title), make('time', '', when));
  open.ariaCurrent = String(id === conversationId());
  open.addEventListener('click', () => {
    if (id !== conversationId()) switchTo(conversation);
    showScreen('chat');
  });
  // Deleting cannot be undone, so it takes a second press.
  const remove = button('delete', async () => {
    if (remove.dataset.text === 'delete') return worded(remove, 'reallyDelete');
    await deleteConversation(id);
    return openHistory();
  });
  remove.classList.add('link');
  remove.addEventListener('blur', () => worded(remove, 'delete'));
  return make('li', '', open, remove);
}
