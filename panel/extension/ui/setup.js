// Joins the settings screen to the panel, and shows the model in use.

import { byId, focusMessage, onClick } from './dom.js';
import { showing, showScreen } from './screens.js';
import * as session from './session.js';
import { mountSettings } from './settings/index.js';
import { showUnattended } from './unattended.js';
import { language, worded } from './words.js';

/** @type {ReturnType<typeof mountSettings> | undefined} */
let settings;

export function startSetup() {
  onClick('open-settings', () => (showing('settings') ? closeSettings() : openSettings()));
  onClick('model', openSettings);
  onClick('open-broken', openSettings);
  let troubled = false;
  session.on('trouble', (trouble) => {
    if (troubled && !trouble) offerSetup();
    troubled = Boolean(trouble);
  });
  // The file can be edited by hand, and each errand reads it afresh.
  session.on('sent', ({ method }) => method === 'ask' && showModel());
}

/** Builds the screen anew, in the present language. */
export function mountSetup() {
  const old = byId('settings', HTMLElement);
  const root = /** @type {HTMLElement} */ (old.cloneNode());
  old.replaceWith(root);
  const first = !settings;
  settings = mountSettings(root, { call, lang: language(), onClose: closeSettings });
  if (first) offerSetup();
  else if (showing('settings')) settings.open();
}

/** @param {string} [remedy] leads straight to the field that it names */
function openSettings(remedy) {
  showScreen('settings');
  settings?.open(remedy);
}

/** @param {string} [remedy] for the last failure of the model's service */
export async function applyRemedy(remedy) {
  const site = remedy === 'credit' && (await settings?.refresh().catch(() => undefined))?.site;
  if (site) chrome.tabs.create({ url: site });
  else openSettings(remedy);
}

export function closeSettings() {
  showScreen('chat');
  focusMessage();
  showModel();
}

async function offerSetup() {
  if ((await showModel()) === null) openSettings();
}

/**
 * @returns {Promise<string | null | undefined>} the model's name, null if none is set, or undefined with no host to say
 */
async function showModel() {
  const model = session.linked() ? (await settings?.refresh().catch(() => undefined))?.model : undefined;
  const label = byId('model', HTMLElement);
  if (model) {
    delete label.dataset.text;
    label.textContent = model;
  } else if (model === null || !label.textContent) {
    worded(label, 'noModel');
  }
  return model;
}

/**
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 */
async function call(method, params) {
  const { result, error } = await session.request(method, params);
  if (error) throw Object.assign(new Error(error.message), { code: error.code, ...error.data });
  if (method === 'settings.get') {
    showUnattended(Boolean(result.go_unattended));
    byId('broken', HTMLElement).hidden = !result.broken;
  }
  return result;
}
