// The choice of a service, which is the first thing that a new user sees.

import { connection } from './connection.js';
import { modelPicker } from './models.js';
import { overridden, overview } from './overview.js';
import { box, button, element, hint, page, privacyLink } from './parts.js';

/** @import {Context, Preset} from './types.js' */

/** @param {Context} context */
export function services(context) {
  const { t, state, go } = context;
  const presets = presetsOf(context);
  const choices = presets.map((preset) =>
    button(preset.title, () => go((next) => connection(next, preset)), {
      value: preset.id,
      ariaCurrent: String(preset.id === state.model?.preset),
    }),
  );
  const view = page(
    t('connect'),
    state.in_use ? button(t('back'), context.back) : button(t('later'), context.close),
    overridden(context),
    hint(t('connectHint'), ' ', privacyLink()),
    box('services', ...choices),
    !state.in_use && button(t('sitesAndConsents'), () => go(overview), { id: 'settings-rest', className: 'link' }),
  );
  // It comes below the services, so that it moves none of them from under the pointer.
  const ollama = presets.find(({ id }) => id === 'ollama');
  if (ollama && !state.in_use && !state.model?.has_key) {
    findOllama(context, ollama).then((card) => card && view.querySelector('.services')?.after(card));
  }
  return view;
}

/**
 * @param {Context} context
 * @returns {Preset[]}
 */
export function presetsOf({ t, state }) {
  return [...(state.presets ?? []), { id: '', title: t('other'), base_url: '', needs_key: false }];
}

/**
 * Gives a card with the models of a running Ollama, or nothing.
 * @param {Context} context
 * @param {Preset} preset
 */
async function findOllama(context, preset) {
  const { t, call } = context;
  const found = await call('settings.ollama').catch(() => undefined);
  if (!found?.running) return undefined;
  const picker = modelPicker(context, () => ({ preset: preset.id, base_url: preset.base_url }));
  picker.offer(found.models);
  return box(
    'card found',
    element('h3', {}, t('ollamaFound')),
    hint(t(found.models.length ? 'ollamaHint' : 'ollamaEmpty')),
    picker.list,
    picker.status.line,
  );
}
