// The field for a root certificate. A page learns only a file's content, so the host keeps a copy.

import { box, button, element, hint, link } from './parts.js';

/** It has to fit in a request, as Base64. */
const MAX_BYTES = 150_000;
const RUSSIAN_ROOT = 'https://www.gosuslugi.ru/crt';

/** @param {File} file */
async function base64Of(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

/**
 * @param {import('./words.js').Translate} t
 * @param {{stored: string, gigachat: boolean, changed: () => void}} options
 */
export function certificateField(t, { stored, gigachat, changed }) {
  /** @type {{certificate?: string, certificate_data?: string}} */
  let value = { certificate: stored };
  const name = element('span', { className: 'file-name', role: 'status' }, stored && t('storedFile'));
  const file = element('input', { id: 'settings-certificate', type: 'file', hidden: true });
  const choose = button(t('chooseFile'), () => file.click(), { id: 'settings-choose-file' });
  const remove = button(t('noFile'), () => take({}, ''), { className: 'link', hidden: !stored });

  /**
   * @param {typeof value} next
   * @param {string} title
   */
  function take(next, title) {
    value = next;
    name.textContent = title;
    remove.hidden = !title;
    choose.focus();
    changed();
  }

  file.addEventListener('change', async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    if (chosen.size > MAX_BYTES) name.textContent = t('largeFile');
    else take({ certificate_data: await base64Of(chosen) }, chosen.name);
    file.value = '';
  });

  const field = element(
    'div',
    { className: 'field', role: 'group', ariaLabel: t('certificate') },
    element('span', { className: 'label' }, t('certificate')),
    box('row', file, choose, name, remove),
    gigachat
      ? hint(t('gigachatCertificate'), ' ', link(RUSSIAN_ROOT), '. ', t('certificateHint'))
      : hint(t('certificateHint')),
  );
  return { field, choose, value: () => value };
}
