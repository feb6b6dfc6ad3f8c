// The chat panel's preload script. It runs in a sandboxed renderer, so it may require nothing but 'electron'.
'use strict';

const { contextBridge, ipcRenderer } = require('electron');

/** @type {import('./index').Client} */
const client = {
  call: (method, params) => ipcRenderer.invoke('schai-host:call', method, params),
  on(name, listener) {
    /** @type {(event: unknown, method: string, params: any) => void} */
    const forward = (_event, method, params) => {
      if (method === name) listener(params);
    };
    ipcRenderer.on('schai-host:notification', forward);
    return () => {
      ipcRenderer.removeListener('schai-host:notification', forward);
    };
  },
};

contextBridge.exposeInMainWorld('schaiHost', client);
