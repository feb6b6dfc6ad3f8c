// The settings screen. Mount it once for a language, then open it whenever the person asks.

import { overview } from './overview.js';
import { box, button, element, hint, messageOf, page } from './parts.js';
import { services } from './services.js';
import { wordsIn } from './words.js';

/** @import {Call, Context, State, View} from './types.js' */

/**
 * @param {HTMLElement} root
 * @param {{call: Call, lang: string, onClose: () => void}} options
 * @returns {{refresh(): Promise<{model: string | null}>, open(): void}}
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
      back: open,
      saved: (now) => (now.overridden ? enter(now, overview) : close()),
    };
    show(view(context));
  }

  /** @param {...HTMLElement} cause */
  function showFault(...cause) {
    const card = box('card warning fault', ...cause, button(t('retry'), open, { id: 'settings-retry' }));
    card.role = 'alert';
    show(page(t('settings'), button(t('back'), close), card));
  }

  async function open() {
    const mine = ++turn;
    try {
      /** @type {State} */
      const state = await call('settings.get');
      if (mine !== turn) return;
      if (!state.broken) enter(state, state.in_use ? overview : services);
      else
        showFault(
          element('strong', {}, t('broken')),
          element('p', {}, state.broken),
          hint(t('brokenHint')),
          element('code', {}, state.path),
        );
    } catch (error) {
      if (mine === turn) showFault(element('p', {}, messageOf(error)));
    }
  }

  return { open: () => void open(), refresh: async () => ({ model: (await call('settings.get')).in_use ?? null }) };
}
