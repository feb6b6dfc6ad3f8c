// A CDP connection to a whole Chromium. Node's own WebSocket would close it at a message of over 4 MB.
'use strict';

const { EventEmitter, once } = require('node:events');
const WebSocket = require('ws');

/** Emits each event under its session's id ('' for the browser's own) as (method, params, sessionId). */
class Connection extends EventEmitter {
  #socket;
  #pending = new Map();
  #lastId = 0;

  /** @param address the browser's debugging port, as http://127.0.0.1:PORT */
  async open(address) {
    const { webSocketDebuggerUrl } = await (await fetch(`${address}/json/version`)).json();
    this.#socket = new WebSocket(webSocketDebuggerUrl, { perMessageDeflate: false });
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    await once(this.#socket, 'open');
  }

  close() {
    this.#socket.close();
  }

  send(method, params = {}, sessionId = undefined) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ id, method, params, sessionId }));
    return new Promise((resolve, reject) => this.#pending.set(id, { resolve, reject }));
  }

  /** Each message gets a task of its own, as in Electron, so that a promise's reactions run before the next event. */
  #receive(text) {
    setImmediate(() => {
      const { id, method, params, sessionId = '', result, error } = JSON.parse(text);
      if (method) return this.emit(sessionId, method, params, sessionId);
      const request = this.#pending.get(id);
      this.#pending.delete(id);
      // Electron keeps a failure's message and drops its code.
      return error ? request?.reject(new Error(error.message)) : request?.resolve(result);
    });
  }
}

exports.Connection = Connection;
