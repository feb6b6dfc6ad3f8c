// Joins the settings screen to the panel.

import { byId } from './dom.js';
import * as session from './session.js';
import { mountSettings } from './settings/index.js';
import { language } from './words.js';

/** @type {ReturnType<typeof mountSettings>} */
let settings;

/**
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 */
async function call(method, params) {
  const { result, error } = await session.request(method, params);
  if (error) throw Object.assign(new Error(error.message), { code: error.code });
  return result;
}

/** Builds the screen anew, in the present language, and opens it if no model is set. */
export async function mountSetup() {
  const old = byId('settings', HTMLElement);
  const root = /** @type {HTMLElement} */ (old.cloneNode());
  old.replaceWith(root);
  settings = mountSettings(root, { call, lang: language(), onClose });
  if (!root.hidden) settings.open();
  // With no host there is no telling, and the panel has a card for that.
  else if ((await settings.refresh().catch(() => undefined))?.model === null) openSettings();
}

export function openSettings() {
  byId('chat', HTMLElement).hidden = true;
  byId('settings', HTMLElement).hidden = false;
  settings.open();
}

function onClose() {
  byId('settings', HTMLElement).hidden = true;
  byId('chat', HTMLElement).hidden = false;
  byId('message', HTMLElement).focus();
}
