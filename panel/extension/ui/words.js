// All that the panel says, in Russian and English. chrome.i18n would tie the language to the browser's own.

/** @satisfies {Record<string, [ru: string, en: string]>} */
const WORDS = {
  control: ['Агент управляет страницей', 'The agent controls the page'],
  stop: ['Стоп', 'Stop'],
  stopHint: ['Остановить агента (Esc)', 'Stop the agent (Esc)'],
  welcome: ['Что сделать в этой вкладке?', 'What shall I do in this tab?'],
  promise: [
    'Агент читает страницу, нажимает кнопки и заполняет формы. Вход и капча остаются за вами, а перед оплатой и удалением он спросит.',
    'The agent reads the page, presses buttons and fills in forms. Logging in and captchas stay with you, and it asks before paying or erasing.',
  ],
  exampleOpen: ['Что здесь открыто?', 'What is open here?'],
  exampleFind: ['Найди на сайте контакты', 'Find the contacts on this site'],
  log: ['Разговор', 'Conversation'],
  askHint: ['Поручение или вопрос', 'An errand or a question'],
  sayHint: ['Уточнить по ходу задачи', 'Add an instruction on the way'],
  send: ['Отправить', 'Send'],
  settings: ['Настройки', 'Settings'],
  restart: ['Новый разговор', 'New conversation'],
  otherLanguage: ['English', 'Русский'],
  sees: ['Что видит агент', 'What the agent sees'],
  nothingSeen: ['Агент ещё не читал страницу.', 'The agent has not read a page yet.'],
  look: ['Прочитать страницу', 'Read the page'],
  stopped: ['Агент остановлен.', 'The agent has stopped.'],
  dismissed: [
    'Вы закрыли полосу отладки, и агент остановился. Со следующим поручением она появится снова.',
    'You closed the debugging bar, so the agent stopped. The bar comes back with the next errand.',
  ],

  bank: [
    'Это банк или другой денежный сервис: агент туда не ходит.',
    'This is a bank or another money service, where the agent does not go.',
  ],
  lan: [
    'Это ваш компьютер или локальная сеть: агент туда не ходит.',
    'This is your computer or local network, where the agent does not go.',
  ],
  user: ['Этот сайт закрыт для агента в ваших настройках.', 'Your settings close this site to the agent.'],
  system: [
    'Это не обычная веб-страница: агент туда не ходит.',
    'This is not an ordinary web page, so the agent does not go there.',
  ],
  pay: ['Агент собирается потратить деньги', 'The agent is about to spend money'],
  erase: ['Агент собирается удалить что-то насовсем', 'The agent is about to erase something for good'],
  access: ['Агент собирается дать кому-то доступ', 'The agent is about to let someone in'],
  share: ['Агент собирается передать сайту слова с другого сайта', 'The agent is about to bring this site words from another'],
  sending: ['Агент собирается что-то отправить или опубликовать', 'The agent is about to send or publish something'],
  site: ['На этом сайте вы просили спрашивать обо всём', 'You asked to be asked about everything on this site'],
  allow: ['Разрешить', 'Allow'],
  always: ['Всегда для этого сайта', 'Always for this site'],
  decline: ['Отклонить', 'Decline'],
  allowed: ['Разрешено', 'Allowed'],
  declined: ['Отклонено', 'Declined'],
  ended: ['Вопрос снят', 'No longer asked'],
  askAgain: ['Снова спрашивать', 'Ask again next time'],
  open: ['Открыть', 'Open'],
  repeat: ['Если вы хотите туда перейти, повторите нажатие сами.', 'If you want to go there, repeat the click yourself.'],
  unknownSite: ['Непонятный адрес', 'An unreadable address'],

  no_host: [
    'Программа schai-host не подключена к этому браузеру. Выполните в терминале:',
    'schai-host is not registered with this browser. Run this in a terminal:',
  ],
  host_exited: [
    'Программа schai-host завершилась. Следующее поручение запустит её снова. Если это повторяется, выполните:',
    'schai-host has exited. The next errand starts it again. If this keeps happening, run:',
  ],
  replaced: ['Агент теперь работает с панелью в другом окне.', 'The agent now works with the panel in another window.'],
  interrupted: [
    'Связь с schai-host прервалась. Проверьте, что агент успел сделать, и повторите поручение целиком.',
    'The link to schai-host broke. Check what the agent got done, and give the whole errand again.',
  ],
  retry: ['Подключиться', 'Connect'],
  takeOver: ['Работать здесь', 'Work here'],
};

/** @typedef {keyof typeof WORDS} Word */

/** The language that the person chose, or else the browser's. */
export function language() {
  return (localStorage.getItem('language') ?? navigator.language).startsWith('ru') ? 'ru' : 'en';
}

export function switchLanguage() {
  localStorage.setItem('language', language() === 'ru' ? 'en' : 'ru');
}

/** @param {Word} word */
export function t(word) {
  return WORDS[word][language() === 'ru' ? 0 : 1];
}

/**
 * Gives an element a text that follows the language.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Word} word
 */
export function worded(element, word) {
  element.dataset.text = word;
  element.textContent = t(word);
  return element;
}

/** Fills in every element that names a word in one of its data attributes. */
export function translate() {
  document.documentElement.lang = language();
  for (const element of document.querySelectorAll('[data-text], [data-label], [data-title], [data-placeholder]')) {
    const { text, label, title, placeholder } = /** @type {Partial<Record<string, Word>>} */ (
      /** @type {HTMLElement} */ (element).dataset
    );
    if (text) element.textContent = t(text);
    if (label) element.setAttribute('aria-label', t(label));
    if (title) element.setAttribute('title', t(title));
    if (placeholder) element.setAttribute('placeholder', t(placeholder));
  }
}
