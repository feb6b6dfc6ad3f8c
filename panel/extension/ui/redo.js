// The buttons under the last errand: the remedy for its failure, trying it again, and changing its words.

import { ask, startEditing } from './chat.js';
import { lastEntry, lastErrand, onConversation, outcomeUnknown } from './conversation.js';
import { byId, onClick } from './dom.js';
import { lastAttached, running } from './errand.js';
import { remedyWord } from './remedy.js';
import { applyRemedy } from './setup.js';
import { idOf } from './tab.js';
import { worded } from './words.js';

const remedy = byId('remedy', HTMLElement);
const again = byId('again', HTMLElement);

export function startRedo() {
  onConversation(showRedo);
  onClick('remedy', () => applyRemedy(lastEntry()?.remedy));
  onClick('edit', startEditing);
  onClick('again', () => {
    const errand = lastErrand();
    if (!errand) return;
    // Its words may have been stored with a secret left out.
    if (errand.words.includes('•••')) return startEditing();
    const tab = lastEntry()?.code === 'no_tab' ? undefined : idOf(errand.tab);
    ask(errand.words, { may: errand.may, tab, tabs: lastAttached(), replaces: true });
  });
}

function showRedo() {
  const errand = lastErrand();
  const { kind, code, offer, remedy: name } = lastEntry() ?? {};
  byId('redo', HTMLElement).hidden = !errand || running() || errand.saved === 'run';
  const word = remedyWord(name);
  remedy.hidden = !word;
  if (word) worded(remedy, word);
  // One press must not do again what has been done, or may have been.
  again.hidden = outcomeUnknown() || Boolean(errand?.saved) || (kind === 'answer' && Boolean(errand?.acted || offer));
  again.className = kind !== 'failure' ? 'link' : word ? '' : 'primary';
  worded(again, code === 'no_tab' ? 'inThisTab' : 'again');
}
