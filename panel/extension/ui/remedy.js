// What the host offers beside a failure of the model's service: a remedy, and details for whoever wants them.

import { make } from './dom.js';
import { worded } from './words.js';

/** @type {Record<string, import('./words.js').Word | undefined>} */
const REMEDIES = {
  setup: 'fixSetup',
  key: 'fixKey',
  scope: 'fixScope',
  credit: 'fixCredit',
  model: 'fixModel',
  address: 'fixAddress',
  proxy: 'fixProxy',
  certificate: 'fixCertificate',
};

/**
 * The words on a remedy's button. There are none where the remedy is to try again.
 * @param {string} [remedy]
 */
export function remedyWord(remedy = '') {
  return REMEDIES[remedy];
}

/** @param {string} details the service's or the system's own words */
export function foldedDetails(details) {
  return make('details', 'details', worded(make('summary', ''), 'details'), make('pre', '', details));
}
