// The form for one service: its address, key and model.

import { certificateField } from './certificate.js';
import { folderField } from './folder.js';
import { modelPicker } from './models.js';
import { box, button, element, field, hint, input, link, page } from './parts.js';
import { services } from './services.js';

/** @import {Context, Preset} from './types.js' */

const SCOPES = /** @type {const} */ (['GIGACHAT_API_PERS', 'GIGACHAT_API_B2B', 'GIGACHAT_API_CORP']);
const UNENCRYPTED = /^http:\/\/(?!(localhost|127\.[\d.]+|\[::1\])(:|\/|$))/i;

/**
 * @param {Context} context
 * @param {Preset} preset
 * @param {string} [remedy] for a failure in the chat; it names the field to start in
 */
export function connection(context, preset, remedy = '') {
  const { t, state } = context;
  const keys = state.keys?.filter((one) => one.preset === preset.id) ?? [];
  const stored = state.model?.preset === preset.id ? state.model : keys.at(-1);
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
  const folder = folderField(t, preset, stored?.name);
  const name = input({ id: 'settings-name', placeholder: t('modelName') });
  const submit = element('button', { id: 'settings-submit' });
  const unencrypted = element('p', { className: 'hint caution' }, t('unencrypted'));

  const describe = () => ({
    preset: preset.id,
    base_url: address.value,
    api_key: key.value,
    scope: gigachat ? scope.value : '',
    proxy: proxy.value,
    ...certificate.value(),
  });
  /** @type {Record<string, HTMLElement | undefined>} the field that each remedy names */
  const mends = { key, address, proxy, scope, certificate: certificate.choose, model: name };
  const picker = modelPicker(context, describe, (named) => {
    const control = mends[named];
    if (named === 'credit' && preset.key_url) return () => chrome.tabs.create({ url: preset.key_url });
    return control && (() => unfolded(control).focus());
  });
  const keyKept = () => keys.some(({ base_url }) => bare(base_url) === bare(address.value));
  const hasKey = () => !preset.needs_key || key.value.trim() || keyKept();
  const ready = () => address.value.trim() && hasKey() && !folder?.missing();
  const load = () => picker.load(folder?.usualModel());
  let listed = '';
  /** An address may be left half typed, so a key that was entered before it goes there only at a press. */
  let awaitsPress = false;

  function update() {
    key.placeholder = keyKept() && remedy !== 'key' ? t('keptKey') : t('pasteKey');
    unencrypted.hidden = !UNENCRYPTED.test(address.value.trim());
    submit.textContent = t(name.value.trim() ? 'use' : 'list');
    submit.classList.toggle('primary', Boolean(name.value.trim()));
  }

  /** Lists the models once a field is finished. */
  function relist() {
    const now = JSON.stringify([describe(), folder?.control.value]);
    if (!ready() || awaitsPress || now === listed) return;
    listed = now;
    load();
  }

  for (const control of [address, key, scope, proxy, ...(folder ? [folder.control] : [])]) {
    control.addEventListener('change', relist);
    control.addEventListener('input', (event) => {
      listed = '';
      if (control === address || control === key) awaitsPress = control === address && key.value !== '';
      picker.cancel();
      update();
      if (
        control !== address &&
        control !== proxy &&
        event instanceof InputEvent &&
        event.inputType === 'insertFromPaste'
      )
        relist();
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
    hint(t('keyHint')),
  );
  const proxyField = field(t('proxy'), proxy, hint(t('proxyHint')));
  const modelField = box(
    'field',
    element('label', { htmlFor: name.id }, t('model')),
    box('row', name, submit),
    picker.list,
    picker.status.line,
  );
  const main = [
    ...(gigachat ? [certificate.field, field(t('scope'), scope)] : []),
    ...(folder ? [folder.field] : []),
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
    awaitsPress = false;
    const typed = name.value.trim();
    if (folder?.missing(typed)) picker.status.show('fault', t('needFolder'));
    else if (typed) picker.choose(folder?.fullName(typed) ?? typed);
    else if (hasKey()) load();
    else picker.status.show('fault', t('needKey'));
  });

  update();
  const unfilled = folder?.missing() ? folder.control : preset.needs_key ? key : address;
  const first = mends[remedy] ?? (ready() ? name : !gigachat && unfilled);
  if (first) unfolded(first).autofocus = true;
  queueMicrotask(relist);
  return page(
    preset.title,
    button(t('back'), () => context.go(services)),
    form,
  );
}

/** @param {string} address */
function bare(address) {
  return address.trim().replace(/\/+$/, '');
}

/** @param {HTMLElement} control */
function unfolded(control) {
  control.closest('details')?.setAttribute('open', '');
  return control;
}
