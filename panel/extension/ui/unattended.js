// The warning about when_unattended = "go". A toggle once wrote that line, so the person may not know that it is there.

import { byId, focusMessage, onClick } from './dom.js';
import { showing } from './screens.js';
import * as session from './session.js';
import { showToast } from './sight.js';

const card = byId('unattended', HTMLElement);

export function startUnattended() {
  onClick('remove-unattended', async () => {
    const { result, error } = await session.request('settings.change', { key: 'when_unattended', on: false });
    if (error) showToast(error.message);
    else showUnattended(result.go_unattended);
  });
  onClick('keep-unattended', () => {
    localStorage.setItem('unattended', 'kept');
    hide();
  });
}

/**
 * A person who has chosen to keep the line is reminded of it only in the settings.
 * @param {boolean} written the settings have that line
 */
export function showUnattended(written) {
  if (!written) localStorage.removeItem('unattended');
  if (written && (showing('settings') || !localStorage.getItem('unattended'))) card.hidden = false;
  else hide();
}

function hide() {
  if (card.contains(document.activeElement)) focusMessage();
  card.hidden = true;
}
