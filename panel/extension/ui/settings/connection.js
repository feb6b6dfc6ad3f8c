// The form for one service: its address, key and model.

import { certificateField } from './certificate.js';
import { modelPicker } from './models.js';
import { serviceName } from './overview.js';
import { box, button, element, field, hint, input, link, page } from './parts.js';
import { services } from './services.js';

/** @import {Context, Preset} from './types.js' */

const SCOPES = /** @type {const} */ (['GIGACHAT_API_PERS', 'GIGACHAT_API_B2B', 'GIGACHAT_API_CORP']);
const UNENCRYPTED = /^http:\/\/(?!(localhost|127\.[\d.]+|\[::1\])(:|\/|$))/i;

/**
 * @param {Context} context
 * @param {Preset} preset
 */
export function connection(context, preset) {
  const { t, state } = context;
  const stored = state.model?.preset === preset.id ? state.model : undefined;
  const gigachat = preset.id === 'gigachat';

  const address = input({
    id: 'settings-address',
    value: stored?.base_url ?? preset.base_url,
    placeholder: 'https://example.com/v1',
  });
  const key = input({ id: 'settings-key', type: 'password' });
  const scope = element(
    'select',
    { id: 'settings-scope' },
    ...SCOPES.map((value) => element('option', { value, selected: value === stored?.scope }, t(value))),
  );
  // Whoever needs a proxy for one remote service is likely to need it for the next.
  const proxy = input({
    id: 'settings-proxy',
    value: (stored ?? (preset.needs_key ? state.model : undefined))?.proxy ?? '',
  });
  const certificate = certificateField(t, { stored: stored?.certificate ?? '', gigachat, changed: relist });
  const name = input({ id: 'settings-name', placeholder: t('modelName') });
  const submit = element('button', { id: 'settings-submit' });
  const keyNote = hint();
  const unencrypted = element('p', { className: 'hint caution' }, t('unencrypted'));

  const describe = () => ({
    preset: preset.id,
    base_url: address.value,
    api_key: key.value,
    scope: gigachat ? scope.value : '',
    proxy: proxy.value,
    ...certificate.value(),
  });
  const picker = modelPicker(context, describe);
  const keyKept = () =>
    stored?.has_key && address.value.trim().replace(/\/+$/, '') === stored.base_url.replace(/\/+$/, '');
  const ready = () => address.value.trim() && (!preset.needs_key || key.value.trim() || keyKept());
  let listed = '';

  function update() {
    key.placeholder = keyKept() ? t('keptKey') : t('pasteKey');
    keyNote.textContent = state.model?.has_key && !keyKept() ? t('replacesKey', serviceName(state)) : t('keyHint');
    unencrypted.hidden = !UNENCRYPTED.test(address.value.trim());
    submit.textContent = t(name.value.trim() ? 'use' : 'list');
    submit.classList.toggle('primary', Boolean(name.value.trim()));
  }

  /** Lists the models once a field is finished. */
  function relist() {
    const now = JSON.stringify(describe());
    if (!ready() || now === listed) return;
    listed = now;
    picker.load();
  }

  for (const control of [address, key, scope, proxy]) {
    // An address may be left half typed, so a key goes to a new one only at a press.
    control.addEventListener('change', () => (control !== address || !key.value) && relist());
    control.addEventListener('input', (event) => {
      listed = '';
      picker.cancel();
      update();
      if (control === key && event instanceof InputEvent && event.inputType === 'insertFromPaste') relist();
    });
  }
  name.addEventListener('input', () => {
    picker.filter(name.value);
    update();
  });

  const addressField = field(t('address'), address, !preset.id && hint(t('addressHint')), unencrypted);
  const keyField = field(
    t(preset.needs_key ? 'key' : 'optionalKey'),
    key,
    preset.key_url && hint(t('getKey'), ' ', link(preset.key_url)),
    keyNote,
  );
  const proxyField = field(t('proxy'), proxy, hint(t('proxyHint')));
  const modelField = box(
    'field',
    element('label', { htmlFor: name.id }, t('model')),
    box('row', name, submit),
    preset.name_hint && hint(t('nameForm', preset.name_hint)),
    picker.list,
    picker.status.line,
  );
  const main = [
    ...(gigachat ? [certificate.field, field(t('scope'), scope)] : []),
    ...(preset.needs_key ? [] : [addressField]),
    ...(preset.needs_key || !preset.id ? [keyField] : []),
  ];
  const rest = [proxyField, certificate.field, addressField, keyField].filter((one) => !main.includes(one));
  const form = element(
    'form',
    {},
    ...main,
    modelField,
    element(
      'details',
      { id: 'settings-more', open: Boolean(proxy.value) },
      element('summary', {}, t('more')),
      box('fields', ...rest),
    ),
  );
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (name.value.trim()) picker.choose(name.value.trim());
    else if (ready() || !address.value.trim()) picker.load();
    else picker.status.show('fault', t('needKey'));
  });

  update();
  if (!gigachat) (ready() ? name : preset.needs_key ? key : address).autofocus = true;
  queueMicrotask(relist);
  return page(
    preset.title,
    button(t('back'), () => context.go(services)),
    form,
  );
}
