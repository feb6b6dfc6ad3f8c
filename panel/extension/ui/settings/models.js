// A service's models: listing them, and testing and storing the one that is pressed.

import { foldedDetails, remedyWord } from '../remedy.js';
import { worded } from '../words.js';
import { button, element, messageOf, statusLine } from './parts.js';

/** @import {Context} from './types.js' */

/** @typedef {{code?: string, remedy?: string, details?: string}} Fault */

/**
 * @param {Context} context
 * @param {() => Record<string, unknown>} describe gives the service as the form now has it
 * @param {(remedy: string) => (() => unknown) | undefined} [mender] gives what the form can do to apply a remedy
 */
export function modelPicker({ call, t, state, saved }, describe, mender) {
  const list = element('div', {
    className: 'models',
    role: 'toolbar',
    ariaLabel: t('models'),
    ariaOrientation: 'vertical',
  });
  const status = statusLine();
  /** @type {string[]} */
  let names = [];
  let turn = 0;

  /** Disowns the request in progress. The function that it returns says whether that has happened again since. */
  function begin() {
    const mine = ++turn;
    status.show('', '');
    return () => mine !== turn || !list.isConnected;
  }

  /** @param {string} typed */
  function filter(typed) {
    const shown = names.filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase()));
    list.replaceChildren(
      ...shown.map((name, i) =>
        button(name, () => choose(name), {
          value: name,
          tabIndex: i ? -1 : 0,
          ariaCurrent: String(name === state.model?.name),
        }),
      ),
    );
  }

  /** @param {string[]} models */
  function offer(models) {
    names = models;
    filter('');
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} again
   * @param {...HTMLElement} offers for when the service is at fault, rather than the form
   */
  function report(error, again, ...offers) {
    const { code, remedy = '', details } = /** @type {Fault} */ (error);
    if (code === 'stopped') return status.show('', '');
    if (code !== 'model_failed') return status.show('fault', messageOf(error));
    const [word, mend] = [remedyWord(remedy), mender?.(remedy)];
    const buttons = element(
      'div',
      { className: 'answers' },
      word && mend && worded(button('', mend, { className: 'remedy' }), word),
      worded(button('', again, { className: 'again' }), 'again'),
      ...offers,
    );
    status.show('fault', messageOf(error), ...(details ? [foldedDetails(details)] : []), buttons);
  }

  /**
   * @param {string} [usual] a model to offer where a good key may have no right to list them
   * @returns {Promise<void>}
   */
  async function load(usual) {
    const stale = begin();
    offer([]);
    status.show('busy', t('listing'));
    try {
      const { models } = await call('settings.models', { ...describe(), name: usual });
      if (stale()) return;
      offer(models.length === 0 && usual ? [usual] : models);
      status.show('', t(models.length ? 'listed' : usual ? 'unlisted' : 'noModels'));
    } catch (error) {
      if (!stale()) report(error, () => load(usual));
    }
  }

  /**
   * @param {string} name
   * @param {boolean} [untested]
   */
  async function choose(name, untested) {
    const stale = begin();
    const choice = { ...describe(), name };
    const pressed = /** @type {HTMLElement | null} */ (document.activeElement);
    const cancel = () => {
      begin();
      pressed?.focus();
    };
    try {
      if (!untested) {
        status.show('busy', t('testing', name), button(t('cancel'), cancel, { className: 'link' }));
        await call('settings.test', choice);
      }
      if (stale()) return;
      status.show('busy', t('saving'));
      const now = await call('settings.save', choice);
      if (list.isConnected) saved(now);
    } catch (error) {
      if (!stale())
        report(
          error,
          () => choose(name, untested),
          button(t('saveAnyway'), () => choose(name, true), { className: 'link' }),
        );
    }
  }

  // The list is one stop for Tab, however long it is.
  list.addEventListener('keydown', (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const to = {
      ArrowDown: from.nextElementSibling,
      ArrowUp: from.previousElementSibling,
      Home: list.firstElementChild,
      End: list.lastElementChild,
    }[event.key];
    if (!(to instanceof HTMLElement)) return;
    event.preventDefault();
    from.tabIndex = -1;
    to.tabIndex = 0;
    to.focus();
  });

  return { list, status, offer, filter, load, choose, cancel: begin };
}
