// The card for a navigation that the guard stopped, with which the person goes on alone.

import { button, make } from './dom.js';
import { t, worded } from './words.js';

/** @param {{url: string, method: string, rule: string}} handoff */
export function handoffCard({ url, method, rule }) {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  // The host stays in its ASCII spelling, in which a look-alike of a bank's name gives itself away.
  const site = address?.host || address?.protocol || t('unknownSite');
  const reason = rule === 'bank' || rule === 'lan' || rule === 'user' ? rule : 'system';
  const card = make('section', 'card warning handoff', make('strong', '', site), worded(make('p', ''), reason));

  // A form's data is not ours to send again, and a page must not get a button that leads into the local network.
  if (address && /^https?:$/.test(address.protocol) && rule === 'bank' && method === 'GET') {
    const open = button('open', () => chrome.tabs.create({ url: address.href }));
    open.classList.add('primary');
    card.append(open);
  } else {
    card.append(worded(make('p', ''), 'repeat'));
  }
  return card;
}
