// The line under the header: the tab in use, and Stop while there is something to stop.

import { activate, describe } from '../worker/tabs.js';
import { closePicker } from './attach.js';
import { stopEditing } from './chat.js';
import { byId, focusMessage, onClick } from './dom.js';
import { mcpClients } from './mcp.js';
import { showing, showScreen } from './screens.js';
import * as session from './session.js';
import { closeSettings } from './setup.js';
import { translate, worded } from './words.js';

const stop = byId('stop', HTMLButtonElement);

/** @type {number | undefined} the tab in which the agent last worked */
let agentsTab;
let lookups = 0;
/** Whether the worker's host is busy, which is all that a replaced panel knows of it. */
let busy = false;

export function startStatus() {
  session.on('sent', ({ method }) => {
    if (method === 'ask') agentsTab = undefined;
    showStop();
  });
  session.on('frame', ({ method, params }) => {
    showStop();
    if (method === 'panel.began') agentsTab ??= params.id;
    else if (method === 'panel.tab') agentsTab = params.tabId;
    else return;
    showTab();
  });
  session.on('lost', showStop);
  onClick('stop', session.stop);
  addEventListener('keydown', (event) => {
    if (event.key !== 'Escape' || event.isComposing) return;
    if (!stop.hidden) session.stop();
    else if (showing('history') || showing('saved') || showing('table')) showScreen('chat');
    else if (showing('settings')) closeSettings();
    else if (!closePicker()) stopEditing();
  });
  chrome.storage.session.onChanged.addListener(followActivity);
  followActivity();
  for (const change of [chrome.tabs.onActivated, chrome.tabs.onUpdated, chrome.windows.onFocusChanged]) {
    change.addListener(() => void showTab());
  }
  showTab();
  showShortcut();
}

/** Brings the agent's tab in front, if it is still open. */
export async function returnToTab() {
  if (agentsTab) await activate(agentsTab).catch(() => {});
}

async function followActivity() {
  const { activity = 'idle' } = await chrome.storage.session.get('activity');
  busy = activity !== 'idle';
  showStop();
}

function showStop() {
  const idle = session.linked() ? !session.working() && mcpClients().length === 0 : !busy;
  if (stop.hidden === idle) return;
  if (stop === document.activeElement) focusMessage();
  stop.hidden = idle;
  showTab();
}

/** An errand keeps to its tab; the next one would start in the visible one. */
async function showTab() {
  const lookup = ++lookups;
  const tab = await describe(session.working() ? agentsTab : undefined);
  if (lookup !== lookups) return;
  const label = byId('tab', HTMLElement);
  if (tab) worded(label, 'inTab', tab.title || tab.url);
  else worded(label, 'noTab');
}

/** The person may have changed the shortcut, or another extension may hold it. */
async function showShortcut() {
  const shortcut = (await chrome.commands.getAll()).find(({ name }) => name === 'stop')?.shortcut;
  if (!shortcut) return;
  Object.assign(stop.dataset, { title: 'stopKeys', values: JSON.stringify([shortcut]) });
  translate();
}
