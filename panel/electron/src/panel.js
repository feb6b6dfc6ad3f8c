// The door for the chat panel's renderer. The channel names are those in preload.js.
'use strict';

/**
 * An address without its query and fragment.
 * @param {string} address
 */
function page(address) {
  if (!URL.canParse(address)) return undefined;
  return Object.assign(new URL(address), { search: '', hash: '' }).href;
}

/**
 * @param {import('./session').Session} session
 * @param {Electron.WebContents} panel
 * @param {string} url the panel's own page
 * @returns {(method: string, params: unknown) => void} passes a notification to the panel
 */
function servePanel(session, panel, url) {
  const own = page(url);
  if (!own) throw new TypeError(`connectPanel needs the panel's address, such as file:///app/panel.html, not "${url}"`);

  // A link in the chat can take the panel to a web page, which then gets the preload script as well.
  const showsOwnPage = () => !panel.isDestroyed() && page(panel.mainFrame.url) === own;

  panel.ipc.handle('schai-host:call', (event, method, params) => {
    if (event.sender !== panel || event.senderFrame !== panel.mainFrame || !showsOwnPage()) {
      return { error: { code: 'bad_request', message: 'Only the chat panel may call schai-host.' } };
    }
    return session.call(method, method === 'hello' ? { ...params, browser: undefined } : params);
  });

  const stop = () => void session.call('stop', {});
  panel.on('destroyed', stop).on('render-process-gone', stop).on('did-navigate', stop);

  return (method, params) => {
    if (showsOwnPage()) panel.send('schai-host:notification', method, params);
  };
}

exports.servePanel = servePanel;
