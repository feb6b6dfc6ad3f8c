// The conversation with the host, which outlives any one of its processes.
'use strict';

const { engines } = require('../package.json');
const { Child } = require('./child');
const { Relay } = require('./relay');

/** @typedef {import('../index').Reply<any>} Reply */

const METHODS = new Set([
  'hello',
  'begin',
  'control',
  'stop',
  'ask',
  'resume',
  'say',
  'answer',
  'scrub',
  'typing',
  'settings.forget',
  'saved.save',
  'saved.add',
  'saved.list',
  'saved.get',
  'saved.rows',
  'saved.rename',
  'saved.delete',
  'saved.forget_list',
  'loop.begin',
  'loop.step',
  'page_open',
  'page_read',
  'page_click',
  'page_type',
  'page_fill',
  'page_wait',
  'page_drag',
  'page_table',
  'table.rows',
  'table.put',
  'table.file',
]);

// Far above any real request, and below the frame that the host would refuse unread, with no id to answer by.
const MAX_PARAMS = 8 << 20;

const LOWEST_ELECTRON = engines.electron.replace('>=', '');

/**
 * An older debugger loses the event of each new page, and the guard would not know which page it is reading.
 * @param {string} [version]
 */
function isTooOld(version) {
  return version !== undefined && version.localeCompare(LOWEST_ELECTRON, 'en', { numeric: true }) < 0;
}

class Session {
  #options;
  #notified;
  /** @type {string | undefined} */
  #lang;
  #browser;
  #control = true;
  /** How many times `control` has set the switch. */
  #switchings = 0;
  #consent = false;
  #nextRef = 1;
  /** @type {{stopped: boolean, may?: string} | undefined} an errand whose calls the client makes */
  #errand;
  #closed = false;
  /** @type {Map<number, WeakRef<Electron.WebContents>>} */
  #knownTabs = new Map();
  /** @type {{child: Child, relay: Relay, greeted: Promise<Reply>} | undefined} */
  #run;

  /**
   * @param {import('../index').Options} options
   * @param {(method: string, params: any) => void} notified gets every notification but the relay's
   */
  constructor(options, notified) {
    this.#options = options;
    this.#notified = notified;
    this.#lang = options.lang;
    this.#browser = options.browser;
  }

  /** The relay of the host that is running now. */
  get relay() {
    return this.#run?.relay;
  }

  /**
   * Sends a request, first starting the host if it is not running. The arguments may come from a renderer.
   * @param {unknown} method
   * @param {any} params
   * @returns {Promise<Reply>}
   */
  async call(method, params) {
    if (typeof method !== 'string' || !METHODS.has(method)) {
      return this.#failure('bad_request', 'Такого метода нет.', 'There is no such method.');
    }
    const refusal = this.#refuse(params);
    if (refusal) return refusal;
    if (method === 'stop' && this.#errand) this.#errand.stopped = true;
    if (method === 'stop' && !this.#run) return { result: {} };

    // Noted before it is sent, so that the switch stays off even if the host dies without answering.
    if (method === 'control' && typeof params?.enabled === 'boolean') {
      this.#control = params.enabled;
      this.#switchings++;
    }
    const switchings = this.#switchings;

    try {
      this.#run ??= this.#start();
    } catch (cause) {
      // Node reports only a few of spawn's failures as events, and throws the others.
      return this.#ended(false, cause instanceof Error ? cause.message : String(cause));
    }
    const { child, greeted } = this.#run;
    if (method === 'begin' || method === 'loop.begin') this.#errand = { stopped: false, may: params?.may };
    if (method === 'ask') this.#errand = undefined;
    if (Array.isArray(params?.tabs)) this.#admitAttached(params.tabs);
    const greeting = await greeted;
    if (greeting.error) return greeting;
    const reply = await child.request(method, params ?? {});
    if (method === 'hello' && reply.result) {
      // The switch may have been set again while the hello was on its way.
      this.#remember(switchings === this.#switchings ? { ...params } : { ...params, control: undefined });
    }
    this.#countLabels((reply.result ?? reply.error?.data)?.view);
    for (const { role, content } of reply.result?.messages ?? []) if (role === 'tool') this.#countLabels(content);
    return reply;
  }

  async close() {
    this.#closed = true;
    await this.#run?.child.end();
  }

  /** @param {({id?: unknown} | null)[]} attached the tabs that the host may name from now on, if the browser agrees */
  #admitAttached(attached) {
    for (const id of new Set(attached.map((tab) => Number(tab?.id)).filter(Number.isInteger))) {
      const contents = this.#options.tabs.find?.(id);
      if (contents) this.#knownTabs.set(id, new WeakRef(contents));
    }
  }

  /** @param {import('../index').Methods['hello']['params']} hello one that the host has accepted */
  #remember({ lang, browser, control, consent, first_ref }) {
    this.#consent = consent ?? this.#consent;
    this.#lang = lang ?? this.#lang;
    this.#browser = browser ?? this.#browser;
    this.#control = control ?? this.#control;
    this.#nextRef = Math.max(this.#nextRef, first_ref ?? 1);
  }

  /**
   * Notes the highest label in a view, where no words of a page can pass for an element's line.
   * @param {string} [view]
   */
  #countLabels(view = '') {
    for (const [, number] of view.matchAll(/^e(\d+) /gm)) this.#nextRef = Math.max(this.#nextRef, Number(number) + 1);
  }

  /** @param {unknown} params */
  #refuse(params) {
    if (this.#closed) return this.#ended(true, '');
    if (isTooOld(process.versions.electron)) {
      return this.#failure(
        'unsupported',
        `Агенту нужен Electron ${LOWEST_ELECTRON} или новее. Обновите браузер.`,
        `The agent needs Electron ${LOWEST_ELECTRON} or later. Update the browser.`,
      );
    }
    try {
      if (Buffer.byteLength(JSON.stringify(params ?? {})) <= MAX_PARAMS) return undefined;
      return this.#failure(
        'too_large',
        'Запрос больше 8 МиБ: сократите его.',
        'The request is over 8 MiB: shorten it.',
      );
    } catch {
      return this.#failure('bad_request', 'Параметры нельзя записать в JSON.', 'The params cannot be written as JSON.');
    }
  }

  #start() {
    const relay = new Relay(this.#options, (method, params) => child.notify(method, params), this.#knownTabs);
    /** @type {Child} */
    const child = new Child(
      this.#options,
      (method, params) => {
        if (method.startsWith('relay.')) return void relay.handle(method, params);
        this.#countLabels(params.view);
        queueMicrotask(() => this.#notified(method, params)); // A listener that throws must not cut the stream.
      },
      (started, cause) => {
        this.#run = undefined;
        relay.close();
        return this.#ended(started, cause);
      },
    );
    const hello = {
      lang: this.#lang,
      browser: this.#browser,
      control: this.#control,
      consent: this.#consent,
      first_ref: this.#nextRef,
    };
    const greeted = child.request('hello', hello);
    // What the person has forbidden in an errand outlives the host.
    if (this.#errand?.stopped || this.#errand?.may === 'read') void child.request('begin', { may: 'read' });
    if (this.#errand?.stopped) void child.request('stop', {});
    return { child, relay, greeted };
  }

  /**
   * @param {boolean} started
   * @param {string} cause
   */
  #ended(started, cause) {
    if (this.#closed)
      return this.#failure('stopped', 'Браузер завершил работу schai-host.', 'The browser has closed schai-host.');
    if (!started) {
      return this.#failure(
        'internal',
        `Не удалось запустить schai-host (${cause}). Переустановите браузер.`,
        `Could not start schai-host (${cause}). Reinstall the browser.`,
      );
    }
    return this.#failure(
      'internal',
      `schai-host завершился (${cause}). Следующий вызов запустит его снова. Действие могло ` +
        `успеть выполниться: сначала прочитайте страницу.`,
      `schai-host exited (${cause}). The next call starts it again. The action may have happened: read the page first.`,
    );
  }

  /**
   * @param {import('../index').Failure['code']} code
   * @param {string} ru
   * @param {string} en
   * @returns {Reply}
   */
  #failure(code, ru, en) {
    const lang = this.#lang ?? Intl.DateTimeFormat().resolvedOptions().locale;
    return { error: { code, message: lang.startsWith('ru') ? ru : en } };
  }
}

exports.Session = Session;
