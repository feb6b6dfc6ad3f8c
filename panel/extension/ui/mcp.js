// The switch that lets MCP clients work in the person's tab, who is connected, and what they do.

import { byId } from './dom.js';
import { showEntry } from './entries.js';
import * as session from './session.js';
import { showToast } from './sight.js';
import { stepEntry } from './steps.js';
import { worded } from './words.js';

/** @typedef {{enabled: boolean, clients: string[]}} State */

const OFF = { enabled: false, clients: [] };

const toggle = byId('mcp', HTMLInputElement);

/** @type {State} It is the host's, and never stored: each new host starts with the switch off. */
let state = OFF;

export function startMCP() {
  toggle.addEventListener('change', async () => {
    const { error } = await session.request('mcp', { enabled: toggle.checked });
    if (error) showToast(error.message);
    show(state);
  });
  session.on('frame', ({ method, params }) => {
    if (method === 'mcp') show(params);
    if (method !== 'mcp_step') return;
    const entry = stepEntry(params);
    showEntry({ ...entry, text: `${params.client}: ${entry.text}` });
  });
  session.on('lost', () => show(OFF));
}

export function mcpEnabled() {
  return state.enabled;
}

export function mcpClients() {
  return state.clients;
}

/** @param {State} now */
function show(now) {
  state = now;
  toggle.checked = now.enabled;
  const line = byId('clients', HTMLElement);
  line.hidden = !now.enabled;
  worded(line, now.clients.length ? 'mcpClients' : 'mcpAlone', now.clients.join(', '));
}
