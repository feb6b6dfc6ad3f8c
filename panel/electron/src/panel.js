// The door for the chat panel's renderer. The channel names are those in preload.js.
'use strict';

/**
 * Whether an address is the trusted one, or lies below it. Queries and fragments do not count.
 * @param {string} address
 * @param {URL} trusted
 */
function isWithin(address, trusted) {
  if (!URL.canParse(address)) return false;
  const { protocol, host, pathname } = new URL(address);
  const folder = trusted.pathname.replace(/\/?$/, '/');
  return protocol === trusted.protocol && host === trusted.host && `${pathname}/`.startsWith(folder);
}

/** @param {string} cause */
function refusal(cause) {
  return { error: { code: 'bad_request', message: `Only the chat panel may call schai-host, and ${cause}.` } };
}

/**
 * @param {import('./session').Session} session
 * @param {Electron.WebContents} panel
 * @param {string} url the panel's origin, or the start of its pages' addresses
 * @returns {(method: string, params: unknown) => void} passes a notification to the panel
 */
function servePanel(session, panel, url) {
  if (!URL.canParse(url)) {
    throw new TypeError(`connectPanel needs the panel's address, such as file:///app/panel.html, not "${url}"`);
  }
  const trusted = new URL(url);

  // A link in the chat can take the panel to a web page, which then gets the preload script as well. What counts is
  // where the document came from: history.pushState changes its address, and fires no did-navigate.
  let loadedFrom = panel.getURL();
  panel.on('did-navigate', (_event, address) => (loadedFrom = address));
  const showsOwnPage = () => !panel.isDestroyed() && isWithin(loadedFrom, trusted);

  panel.ipc.handle('schai-host:call', (event, method, params) => {
    if (event.sender !== panel || event.senderFrame !== panel.mainFrame) return refusal('this is not its main frame');
    if (!showsOwnPage()) {
      return refusal(`this page came from ${loadedFrom}, which is outside the address that connectPanel was given`);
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
