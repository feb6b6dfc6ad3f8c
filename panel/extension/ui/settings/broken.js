// A settings file with a mistake in it, and the ways out: mending it, setting it aside, or editing it by hand.

import { box, button, element, hint, messageOf, page, statusLine } from './parts.js';

/** @param {import('./types.js').Context} context */
export function broken({ t, call, state, back, reload, close }) {
  const status = statusLine();
  /**
   * @param {'mend' | 'set_aside'} way
   * @param {boolean} primary
   */
  const offer = (way, primary) => {
    const take = () => call(`settings.${way}`).then(reload, (error) => status.show('fault', messageOf(error)));
    const properties = { id: `settings-${way}`, className: primary ? 'primary' : '' };
    return box('field', button(t(way), take, properties), hint(t(`${way}Hint`)));
  };
  const card = box(
    'card warning fault',
    element('strong', {}, t('broken')),
    element('p', {}, t('brokenHint')),
    hint(state.broken),
  );
  card.role = 'alert';
  return page(
    t('settings'),
    button(t('back'), close),
    card,
    state.mendable && offer('mend', true),
    offer('set_aside', !state.mendable),
    status.line,
    element(
      'details',
      {},
      element('summary', {}, t('byHand')),
      box(
        'fields',
        hint(t('byHandHint'), ' ', element('code', {}, state.path)),
        button(t('retry'), back, { id: 'settings-retry' }),
      ),
    ),
  );
}
