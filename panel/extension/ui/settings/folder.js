// The field for a cloud folder, at a service whose models have one in their names, as in gpt://FOLDER/yandexgpt.

import { field, hint, input } from './parts.js';

/**
 * @param {import('./words.js').Translate} t
 * @param {import('./types.js').Preset} preset
 * @param {string} [stored] the model's name
 */
export function folderField(t, { name_hint = '' }, stored = '') {
  const [scheme, usual] = name_hint.split('FOLDER/');
  if (!usual) return undefined;
  const value = stored.startsWith(scheme) ? stored.slice(scheme.length).split('/')[0] : '';
  const control = input({ id: 'settings-folder', value });
  const fullName = (/** @type {string} */ name) =>
    name.includes('://') ? name : `${scheme}${control.value.trim()}/${name}`;
  return {
    control,
    field: field(t('folder'), control, hint(t('folderHint'))),
    /** A name that is typed in full needs no folder. */
    missing: (name = '') => !control.value.trim() && !name.includes('://'),
    fullName,
    usualModel: () => fullName(usual),
  };
}
