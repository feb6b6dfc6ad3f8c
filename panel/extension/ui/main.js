// The panel's entry: it starts each part, and keeps the switch, the language and the word on a missing host.

import { startAlone } from './alone.js';
import { startAttaching } from './attach.js';
import { startChat } from './chat.js';
import { restoreConversation } from './conversation.js';
import { byId, onClick } from './dom.js';
import { startErrands } from './errand.js';
import { startHistory } from './history.js';
import { startLog } from './log.js';
import { startMCP } from './mcp.js';
import { startQuestions } from './question.js';
import { startReceipts } from './receipt.js';
import { startRedo } from './redo.js';
import { startSaved } from './saved/index.js';
import * as session from './session.js';
import { mountSetup, startSetup } from './setup.js';
import { startStatus } from './status.js';
import { startSight } from './sight.js';
import { learnRun } from './tab.js';
import { startTables } from './tables.js';
import { startUnattended } from './unattended.js';
import { language, switchLanguage, translate, worded } from './words.js';

/** @type {Partial<Record<session.Reason, string>>} */
const COMMANDS = { no_host: 'schai-host install', host_exited: 'schai-host doctor' };

const control = byId('control', HTMLInputElement);

/** @param {session.Trouble | undefined} trouble */
function showTrouble(trouble) {
  byId('trouble', HTMLElement).hidden = !trouble;
  document.body.classList.toggle('replaced', trouble?.reason === 'replaced');
  if (!trouble) return;
  const { reason, cause } = trouble;
  worded(byId('trouble-text', HTMLElement), reason);
  worded(byId('reconnect', HTMLElement), reason === 'replaced' ? 'takeOver' : 'retry');
  byId('trouble-cause', HTMLElement).textContent = cause ?? '';
  byId('trouble-command', HTMLElement).textContent = COMMANDS[reason] ?? '';
}

/** The worker gives the keyboard back when the agent's click takes it, so it has to know who has it. */
async function reportFocus() {
  const { id: windowId } = await chrome.windows.getCurrent();
  const report = () => session.tell('panel.focus', { focused: document.hasFocus(), windowId });
  addEventListener('focus', report);
  addEventListener('blur', report);
  session.on('frame', ({ method }) => method === 'panel.joined' && report());
  report();
}

session.on('trouble', showTrouble);
session.on('control', (enabled) => (control.checked = enabled));
control.addEventListener('change', () => session.request('control', { enabled: control.checked }));
// A panel in another window shares the switch and the language.
addEventListener('storage', () => {
  control.checked = session.control();
  translate();
});
onClick('reconnect', session.connect);
onClick('language', () => {
  switchLanguage();
  translate();
  session.request('hello', { lang: language() });
  mountSetup();
});

history.replaceState(null, '', location.pathname);
control.checked = session.control();
startLog();
startErrands();
startChat();
startAttaching();
startAlone();
startRedo();
startQuestions();
startReceipts();
startTables();
startHistory();
startSaved();
startMCP();
startStatus();
startSight();
startSetup();
startUnattended();
translate();
await learnRun();
await restoreConversation();
session.connect();
mountSetup();
reportFocus();
