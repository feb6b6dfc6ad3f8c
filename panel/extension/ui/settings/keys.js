// The services that have a key stored, each with a button that removes it.

import { confirmedButton } from '../dom.js';
import { element, hint, messageOf, section, statusLine } from './parts.js';

/** @import {Context, State, Stored} from './types.js' */

/**
 * @param {State} state
 * @param {Stored} [service]
 */
export function serviceName({ presets, model }, service = model) {
  return presets?.find(({ id }) => id === service?.preset)?.title ?? service?.base_url ?? '';
}

/** @param {Context} context */
export function keyList({ t, call, state, reload }) {
  if (!state.keys) return undefined;
  const status = statusLine();
  const rows = state.keys.map((service) => {
    const { preset, base_url } = service;
    const remove = confirmedButton('delete', () =>
      call('settings.remove_key', { preset, base_url }).then(reload, (error) => status.show('fault', messageOf(error))),
    );
    return element('li', {}, element('span', { className: 'grow' }, serviceName(state, service)), remove);
  });
  return section('keys', t('keys'), hint(t('keysHint')), element('ul', {}, ...rows), status.line);
}
