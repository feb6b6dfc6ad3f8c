// One run of the host's process: frames in and out, and exactly one reply to each request.
'use strict';

const { spawn } = require('node:child_process');
const { encode, decoder } = require('./frames');

/** @typedef {import('../index').Reply<any>} Reply */

const MAX_FRAME = 1 << 20;
const STDERR_KEPT = 600;
const EXIT_GRACE_MS = 2000;

/**
 * Electron cannot start a binary inside an asar archive; packagers put it in a folder beside the archive.
 * @param {string} path
 */
function outsideAsar(path) {
  return path.replace(/\.asar(?=[\\/])/, '.asar.unpacked');
}

class Child {
  /** @type {Map<number, (reply: Reply) => void>} */
  #pending = new Map();
  #lastId = 0;
  #stderr = '';
  #process;
  /** @type {Reply | undefined} */
  #farewell;

  /**
   * @param {Pick<import('../index').Options, 'binary' | 'args' | 'log'>} options
   * @param {(method: string, params: any) => void} notified
   * @param {(started: boolean, cause: string) => Reply} ended called once; returns the reply for unanswered requests
   */
  constructor({ binary, args = [], log }, notified, ended) {
    const child = spawn(outsideAsar(binary), ['serve', '--relay', ...args], { windowsHide: true });
    this.#process = child;

    let fault = '';
    child.on('error', (error) => (fault = error.message)); // first: a spawn that has failed may leave no streams
    const decode = decoder(MAX_FRAME, ({ id, method, params, result, error }) => {
      if (method) return notified(method, params ?? {});
      this.#pending.get(id)?.(error ? { error } : { result });
      this.#pending.delete(id);
    });
    child.stdout.on('data', (chunk) => {
      try {
        decode(chunk);
      } catch (error) {
        fault = String(error);
        child.stdout.destroy();
        child.kill('SIGKILL');
      }
    });
    child.stderr.setEncoding('utf8').on('data', (text) => {
      this.#stderr = (this.#stderr + text).slice(0, STDERR_KEPT);
      log?.(text);
    });
    // A broken pipe means that the process has gone, which 'close' reports.
    child.stdin.on('error', () => {});

    /** @type {Promise<void>} */
    this.exited = new Promise((resolve) => {
      child.on('close', (status, signal) => {
        const cause = fault || signal || this.#stderr.trim() || `exit status ${status}`;
        const farewell = (this.#farewell = ended(child.pid !== undefined, cause));
        for (const answer of this.#pending.values()) answer(farewell);
        this.#pending.clear();
        resolve();
      });
    });
  }

  /**
   * @param {string} method
   * @param {unknown} params
   * @returns {Promise<Reply>}
   */
  request(method, params) {
    if (this.#farewell) return Promise.resolve(this.#farewell);
    const id = ++this.#lastId;
    this.#write({ id, method, params });
    return new Promise((resolve) => this.#pending.set(id, resolve));
  }

  /**
   * @param {string} method
   * @param {object} params
   */
  notify(method, params) {
    this.#write({ method, params });
  }

  /** Closes the host's stdin, on which it exits; one that does not is killed. */
  async end() {
    this.#process.stdin.end();
    const timer = setTimeout(() => this.#process.kill('SIGKILL'), EXIT_GRACE_MS);
    await this.exited;
    clearTimeout(timer);
  }

  /** @param {object} message */
  #write(message) {
    if (this.#process.stdin.writable) this.#process.stdin.write(encode(message));
  }
}

exports.Child = Child;
