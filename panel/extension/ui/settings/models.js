// A service's models: listing them, and testing and storing the one that is pressed.

import { button, element, messageOf, statusLine } from './parts.js';

/** @import {Context} from './types.js' */

/**
 * @param {Context} context
 * @param {() => Record<string, unknown>} describe gives the service as the form now has it
 */
export function modelPicker({ call, t, state, saved }, describe) {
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
   * @param {...HTMLElement} offers for when the service is at fault, rather than the form
   */
  function report(error, ...offers) {
    const { code } = /** @type {{code?: string}} */ (error);
    if (code === 'stopped') status.show('', '');
    else status.show('fault', messageOf(error), ...(code === 'model_failed' ? offers : []));
  }

  async function load() {
    const stale = begin();
    offer([]);
    status.show('busy', t('listing'));
    try {
      const { models } = await call('settings.models', describe());
      if (stale()) return;
      offer(models);
      status.show('', t(models.length ? 'listed' : 'noModels'));
    } catch (error) {
      if (!stale()) report(error);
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
