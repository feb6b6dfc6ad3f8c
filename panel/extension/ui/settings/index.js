// The settings screen. Mount it once for a language, then open it whenever the person asks.

import { broken } from './broken.js';
import { connection } from './connection.js';
import { overview } from './overview.js';
import { box, button, element, messageOf, page } from './parts.js';
import { presetsOf, services } from './services.js';
import { wordsIn } from './words.js';

/** @import {Call, Context, State, View} from './types.js' */

/**
 * @param {HTMLElement} root
 * @param {{call: Call, lang: string, onClose: () => void}} options
 * @returns {{refresh(): Promise<{model: string | null, site?: string}>, open(remedy?: string): void}}
 */
export function mountSettings(root, { call, lang, onClose }) {
  const t = wordsIn(lang);
  let turn = 0;

  /** @param {HTMLElement} view */
  function show(view) {
    root.replaceChildren(view);
    root.scrollTop = 0;
    /** @type {HTMLElement | null} */ (view.querySelector('[autofocus]') ?? view.querySelector('h2'))?.focus();
  }

  /** Takes a key that was typed, and never saved, off the page too. */
  function close() {
    turn++;
    root.replaceChildren();
    onClose();
  }

  /**
   * @param {State} state
   * @param {View} view
   */
  function enter(state, view) {
    /** @type {Context} */
    const context = {
      call,
      t,
      state,
      close,
      go: (next) => enter(state, next),
      back: () => open(firstView),
      reload: () => open(overview),
      saved: (now) => (now.overridden ? enter(now, overview) : close()),
    };
    show(view(context));
  }

  /** @param {View} view */
  async function open(view) {
    const mine = ++turn;
    try {
      /** @type {State} */
      const state = await call('settings.get');
      if (mine === turn) enter(state, state.broken ? broken : view);
    } catch (error) {
      const retry = button(t('retry'), () => open(view), { id: 'settings-retry' });
      const card = box('card warning fault', element('p', {}, messageOf(error)), retry);
      card.role = 'alert';
      if (mine === turn) show(page(t('settings'), button(t('back'), close), card));
    }
  }

  /** Gives the model in use, and its service's site if that is known. */
  async function refresh() {
    /** @type {State} */
    const { in_use, model, presets } = await call('settings.get');
    return { model: in_use ?? null, site: presets?.find(({ id }) => id === model?.preset)?.key_url };
  }

  return { open: (remedy) => void open((context) => firstView(context, remedy)), refresh };
}

/**
 * A remedy leads to the form of the service in use, unless the environment outranks that form.
 * @param {Context} context
 * @param {string} [remedy]
 */
function firstView(context, remedy) {
  const { in_use, model, overridden } = context.state;
  const preset = presetsOf(context).find(({ id }) => id === model?.preset);
  if (remedy && preset && in_use && !overridden) return connection(context, preset, remedy);
  return in_use ? overview(context) : services(context);
}
