// The settings at a glance: the model, keys, closed sites and consent.

import { keyList, serviceName } from './keys.js';
import { box, button, element, hint, input, messageOf, page, privacyLink, section, statusLine } from './parts.js';
import { forget, remembered } from '../remembered.js';
import { services } from './services.js';

/** @import {Context} from './types.js' */

/** @param {Context} context */
export function overview(context) {
  const { t, state } = context;
  const change = button(t(state.in_use ? 'change' : 'use'), () => context.go(services), { id: 'settings-change' });
  const model = box(
    'grow',
    element('strong', {}, state.in_use ?? '—'),
    state.in_use && !state.overridden && hint(serviceName(state)),
  );
  return page(
    t('settings'),
    button(t('done'), context.close),
    overridden(context),
    ...(state.warnings ?? []).map((warning) => box('card warning', warning)),
    section('model', t('model'), box('row', model, change)),
    keyList(context),
    siteList(context, 'closed'),
    section('consent', t('consent'), hint(t('consentHint')), toggle(context, 'ask_before_sending')),
    rememberedList(context),
    siteList(context, 'ask_on'),
    siteList(context, 'open'),
    hint(t('file'), ' ', element('code', {}, state.path)),
    hint(privacyLink()),
  );
}

/**
 * A card that names the environment variables which outrank the stored model, if any do.
 * @param {Context} context
 */
export function overridden({ t, state }) {
  return state.overridden && box('card warning overridden', t('overridden', state.overridden.join(', ')));
}

/**
 * @param {Context['t']} t
 * @param {string[]} sites
 * @param {(site: string) => unknown} remove
 */
function siteRows(t, sites, remove) {
  return sites.map((site) =>
    element(
      'li',
      {},
      element('span', { className: 'grow' }, site),
      button('×', () => remove(site), {
        className: 'icon',
        value: site,
        ariaLabel: t('remove', site),
        title: t('remove', site),
      }),
    ),
  );
}

/**
 * @param {Context} context
 * @param {'closed' | 'ask_on' | 'open'} key
 */
function siteList({ t, call, state }, key) {
  const list = element('ul', {});
  const site = input({ placeholder: 'example.com', ariaLabel: t(key) });
  const form = element('form', { className: 'row' }, site, element('button', {}, t('add')));
  const status = statusLine();

  const draw = () => list.replaceChildren(...siteRows(t, state[key] ?? [], (remove) => change({ remove })));

  /** @param {{add?: string, remove?: string}} params */
  async function change(params) {
    try {
      state[key] = (await call('settings.change', { key, ...params }))[key];
      if (site.value === params.add) site.value = '';
      if (list.contains(document.activeElement)) site.focus();
      status.show('', '');
      draw();
    } catch (error) {
      status.show('fault', messageOf(error));
    }
  }

  form.addEventListener('submit', (event) => {
    event.preventDefault();
    change({ add: site.value });
  });
  draw();
  return section(key, t(key), hint(t(`${key}Hint`)), list, form, status.line);
}

/** @param {Context} context */
function rememberedList({ t, call }) {
  const list = element('ul', {});
  const note = hint();
  const view = section('remembered', t('remembered'), note, list);
  function draw() {
    note.textContent = t(remembered().length ? 'rememberedHint' : 'noneRemembered');
    list.replaceChildren(
      ...siteRows(t, remembered(), (site) => {
        forget(site);
        // A host that cannot be told has gone, and its own memory of the yes with it.
        call('settings.forget', { site }).catch(() => {});
        draw();
        view.querySelector('h3')?.focus();
      }),
    );
  }
  draw();
  return view;
}

/**
 * The box moves only when the host has stored the change.
 * @param {Context} context
 * @param {'ask_before_sending'} key
 */
function toggle({ t, call, state }, key) {
  const control = element('input', { id: `settings-${key}`, type: 'checkbox', checked: state[key] });
  const status = statusLine();
  control.addEventListener('click', async (event) => {
    event.preventDefault();
    try {
      control.checked = state[key] = (await call('settings.change', { key, on: !state[key] }))[key];
      status.show('', '');
    } catch (error) {
      status.show('fault', messageOf(error));
    }
  });
  return box('', element('label', { className: 'toggle' }, control, t(key)), status.line);
}
