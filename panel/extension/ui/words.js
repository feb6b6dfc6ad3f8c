// All that the panel says, in Russian and English. chrome.i18n would tie the language to the browser's own.

import { SAVED_WORDS } from './saved/words.js';

/** @satisfies {Record<string, [ru: string, en: string]>} */
const WORDS = {
  ...SAVED_WORDS,
  control: ['Агент управляет страницей', 'The agent controls the page'],
  stop: ['Стоп', 'Stop'],
  stopKeys: [
    'Остановить агента: Esc в панели или {0} в любом месте браузера',
    'Stop the agent: Esc in the panel, or {0} anywhere in the browser',
  ],
  stopHint: ['Остановить агента (Esc)', 'Stop the agent (Esc)'],
  inTab: ['Вкладка: {0}', 'Tab: {0}'],
  noTab: ['Нет открытой вкладки', 'No tab is open'],
  noModel: ['Выбрать модель', 'Choose a model'],
  modelHint: ['Модель. Нажмите, чтобы сменить', 'The model. Press to change it'],
  welcome: ['Что сделать в этой вкладке?', 'What shall I do in this tab?'],
  promise: [
    'Агент читает страницу, нажимает кнопки и заполняет формы. Вход и капча остаются за ' +
      'вами, а перед оплатой и удалением он спросит.',
    'The agent reads the page, presses buttons and fills in forms. Logging in and captchas stay ' +
      'with you, and it asks before paying or erasing.',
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
  closed: [
    'Панель закрылась, и поручение прервалось. Проверьте, что агент успел сделать.',
    'The panel closed, which cut the errand short. Check what the agent got done.',
  ],
  unfinished: ['Поручение не закончено. Шаги: {0}', 'The errand was not finished. Its steps: {0}'],
  unsaved: [
    'Не удалось сохранить разговор на этом компьютере.',
    'The conversation could not be saved on this computer.',
  ],
  away: ['Агент ждёт, пока вы вернётесь в его вкладку.', 'The agent is waiting for you to return to its tab.'],
  toTab: ['Вернуться', 'Go back to it'],
  latest: ['К последнему сообщению', 'To the latest message'],
  copy: ['Копировать', 'Copy'],
  copied: ['Скопировано', 'Copied'],
  notCopied: ['Не скопировалось', 'Not copied'],
  table: ['Таблица', 'Table'],
  picture: ['картинка', 'picture'],
  dismissed: [
    'Вы закрыли полосу отладки, и агент остановился. Со следующим поручением она появится снова.',
    'You closed the debugging bar, so the agent stopped. The bar comes back with the next errand.',
  ],
  released: [
    'Шаг мог выполниться: без полосы отладки браузер отправил запрос, который ждал вашего ответа. Проверьте на сайте.',
    'The step may have gone through: without the bar, the browser sent the waiting request. Check on the site.',
  ],

  attach: ['Приложить другие вкладки', 'Attach other tabs'],
  attached: ['Приложенные вкладки', 'Attached tabs'],
  detach: ['Убрать вкладку', 'Remove the tab'],
  searchTabs: ['Найти вкладку', 'Find a tab'],
  noOtherTabs: ['Других вкладок с сайтами нет.', 'No other tab has a site open.'],
  tabSleeps: ['спит, сначала откройте её · {0}', 'asleep, open it first · {0}'],
  onlyRead: [
    'Агент прочитает эту вкладку и отмеченные. Об остальных он не узнает.',
    'The agent reads this tab and the ticked ones. It does not learn of the rest.',
  ],
  enoughTabs: ['К сообщению можно приложить до {0} вкладок.', 'A message takes up to {0} tabs.'],
  unreadClosed: ['Вкладка {0} не прочитана: она закрыта.', 'The tab {0} was not read: it has been closed.'],
  unreadAsleep: [
    'Вкладка {0} не прочитана: браузер её усыпил. Загляните в неё и повторите.',
    'The tab {0} was not read: the browser has put it to sleep. Look into it, and try again.',
  ],
  unreadMoved: [
    'Вкладка {0} не прочитана: в ней уже другой адрес. Приложите её снова.',
    'The tab {0} was not read: it has gone to another address. Attach it again.',
  ],
  unreadDenied: [
    'Вкладка {0} не прочитана: банки, локальная сеть и закрытые вами сайты агенту недоступны.',
    'The tab {0} was not read: banks, the local network and the sites that you have closed are not for the agent.',
  ],
  unreadFailed: [
    'Вкладка {0} не прочитана: страница не отвечает, или браузер не пускает туда агента.',
    'The tab {0} was not read: its page does not answer, or the browser keeps the agent off it.',
  ],

  alone: ['Работать без меня', 'Go on without me'],
  aloneHint: [
    'Это поручение продолжится, пока вы в других вкладках',
    'This errand goes on while you are in other tabs',
  ],
  aloneNote: [
    'Можно уйти и закрыть панель: агент позовёт вас уведомлением.',
    'You can leave, and close the panel: a notification will call you.',
  ],
  coverTitle: ['Агент работает в соседней вкладке', 'The agent is at work in the next tab'],
  cover: [
    'Она скрыта, чтобы его нажатия не отбирали у вас клавиатуру. Вернитесь в это окно, и она появится.',
    'That tab is hidden, so that the agent’s clicks do not take your keyboard. Come back to this window to see it.',
  ],
  showTab: ['К его вкладке', 'Show its tab'],
  stepOf: ['Шаг {0} из {1}', 'Step {0} of {1}'],
  spent: ['Шаг {0} из {1} · токенов: {2}', 'Step {0} of {1} · {2} tokens'],
  tokens: ['Токенов: {0}', '{0} tokens'],
  tabClosed: [
    'Вкладку агента закрыли, и он остановился. Проверьте, что он успел сделать.',
    'The agent’s tab was closed, so it stopped. Check what it got done.',
  ],
  tabTaken: [
    'Вы открыли во вкладке агента свою страницу, и он остановился. Проверьте, что он успел сделать.',
    'You opened a page of your own in the agent’s tab, so it stopped. Check what it got done.',
  ],

  summarise: ['Пересказать', 'Summarise'],
  summariseTask: ['Кратко перескажи эту страницу.', 'Summarise this page briefly.'],
  explain: ['Объяснить', 'Explain'],
  explainTask: ['Объясни выделенный текст простыми словами.', 'Explain the selected text in plain words.'],
  translate: ['Перевести', 'Translate'],
  translateTask: [
    'Переведи выделенный текст на русский, а если он русский, то на английский.',
    'Translate the selected text into English or, if it is English, into Russian.',
  ],
  noSelection: ['Сначала выделите текст на странице.', 'Select some text on the page first.'],
  longSelection: [
    'Выделение длинное: агент видит выделенным только его начало.',
    'The selection is long: the agent sees only its start as selected.',
  ],
  goOn: ['Продолжай', 'Go on'],
  doneGoOn: ['Готово, продолжай', 'Done, go on'],
  inThisTab: ['Продолжить в этой вкладке', 'Go on in this tab'],
  tabGone: [
    'Вкладка, в которой работал агент, закрыта. Откройте нужную страницу, и он продолжит на ней.',
    'The tab that the agent worked in has closed. Open the page that it needs, and it will go on there.',
  ],
  again: ['Повторить', 'Try again'],
  edit: ['Изменить сообщение', 'Edit the message'],
  editing: ['Вы меняете последнее сообщение', 'You are editing the last message'],
  cancel: ['Отмена', 'Cancel'],
  typedPassword: [
    'Похоже, здесь пароль: в истории он не сохранится. Не пишите пароли в чат: их видит сервис модели, а на сайте ' +
      'их всё равно вводите вы.',
    'That looks like a password, so it will not be saved. Keep passwords out of the chat: the model’s service sees ' +
      'them, and only you can type them on a site.',
  ],

  details: ['Подробности', 'Details'],
  fixSetup: ['Настроить модель', 'Set up the model'],
  fixKey: ['Ввести ключ', 'Enter the key'],
  fixScope: ['Выбрать вид учётной записи', 'Choose the kind of account'],
  fixCredit: ['Открыть сайт сервиса', 'Open the service’s site'],
  fixModel: ['Выбрать другую модель', 'Choose another model'],
  fixAddress: ['Проверить адрес', 'Check the address'],
  fixProxy: ['Настроить прокси', 'Set up a proxy'],
  fixCertificate: ['Выбрать сертификат', 'Choose a certificate'],
  brokenSettings: ['Агент не работает: в настройках ошибка', 'The agent cannot work: the settings have a mistake'],
  fixSettings: ['Исправить…', 'Mend it…'],

  history: ['Разговоры', 'Conversations'],
  back: ['Назад', 'Back'],
  noHistory: ['Сохранённых разговоров нет.', 'No conversation has been saved.'],
  keptHere: ['Разговоры хранятся только на этом компьютере.', 'Conversations are kept on this computer only.'],
  delete: ['Удалить', 'Delete'],
  sure: ['Точно?', 'Sure?'],
  undeleted: ['Не удалось удалить разговор.', 'The conversation could not be deleted.'],
  search: ['Поиск по словам и сайтам', 'Search words and sites'],
  notFound: ['Ничего не нашлось.', 'Nothing was found.'],
  privacy: ['Политика конфиденциальности', 'Privacy policy'],

  mcpHint: [
    'Разрешить программам на этом компьютере (Claude Desktop, Cursor и другим) работать в вашей вкладке',
    'Let programs on this computer (Claude Desktop, Cursor and others) work in your tab',
  ],
  mcpAlone: ['MCP включён. Никто не подключён.', 'MCP is on. Nobody is connected.'],
  mcpClients: ['К вкладке подключено по MCP: {0}', 'Connected to the tab by MCP: {0}'],

  quoted: ['«{0}»', '“{0}”'],
  inRow: ['{0} в строке {1}', '{0} in the row {1}'],
  unnamed: ['элемент', 'an element'],
  steps: ['Шагов: {0}', 'Steps: {0}'],
  stepsFailed: ['Шагов: {0}, не выполнено: {1}', 'Steps: {0}, not done: {1}'],
  stepOpen: ['открыть {0}', 'open {0}'],
  stepBack: ['вернуться назад', 'go back'],
  stepRead: ['прочитать страницу', 'read the page'],
  stepFind: ['найти на странице {0}', 'find {0} on the page'],
  stepReadTab: ['прочитать приложенную вкладку {0}', 'read attached tab {0}'],
  stepFindInTab: ['найти в приложенной вкладке {0} {1}', 'find {1} in attached tab {0}'],
  stepScroll: ['прокрутить страницу', 'scroll the page'],
  stepPress: ['нажать {0}', 'press {0}'],
  stepHover: ['навести указатель на {0}', 'point at {0}'],
  stepMenu: ['открыть меню у {0}', 'open the menu of {0}'],
  stepSelect: ['выделить {0}', 'select {0}'],
  stepType: ['ввести {0}', 'type {0}'],
  stepTypeIn: ['ввести {0} в поле {1}', 'type {0} in {1}'],
  stepClear: ['очистить поле {0}', 'clear {0}'],
  stepTick: ['отметить {0}', 'tick {0}'],
  stepUntick: ['снять отметку {0}', 'untick {0}'],
  stepFill: ['указать {0}: {1}', 'set {0} to {1}'],
  stepWait: ['дождаться {0}', 'wait for {0}'],
  stepWaitGone: ['дождаться, пока исчезнет {0}', 'wait for {0} to go'],
  stepDrag: ['перетащить {0}', 'drag {0}'],
  stepDragTo: ['перетащить {0} к {1}', 'drag {0} to {1}'],
  stepOther: ['действие на странице', 'an action on the page'],
  whyDeclined: ['вы не разрешили', 'you declined'],
  whyUnconfirmed: ['сайт переспросил, и агент не подтвердил', 'the site asked to confirm, and the agent did not'],
  whyDenied: ['это место закрыто для агента', 'that place is closed to the agent'],
  whyControl: ['управление выключено', 'control is off'],
  whyStopped: ['остановлено', 'stopped'],
  whySecret: ['пароли и коды вводите вы сами', 'passwords and codes are yours to type'],
  whyFile: ['файл выбираете вы сами', 'files are yours to choose'],
  whyChanged: ['страница успела измениться', 'the page had changed'],
  whyBlocked: ['элемент недоступен', 'the element cannot be used'],
  whyValue: ['страница этого не приняла', 'the page did not take that'],
  whyLoad: ['страница не загрузилась', 'the page did not load'],
  whyTimeout: ['время ожидания вышло', 'the wait ran out'],
  whyTab: ['вкладка закрыта или не на виду', 'the tab is closed or out of sight'],
  whyOther: ['не получилось', 'it did not work'],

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
  pay: ['Разрешить оплату?', 'Allow this payment?'],
  erase: ['Удалить или отменить насовсем?', 'Erase or cancel for good?'],
  access: ['Изменить доступ или контакты?', 'Change access or contacts?'],
  share: ['Передать ваши данные?', 'Pass on your data?'],
  sending: ['Отправить или опубликовать?', 'Send or publish this?'],
  site: ['На этом сайте вы просили спрашивать обо всём', 'You asked to be asked about everything on this site'],
  onSite: ['Сайт', 'Site'],
  from: ['Откуда', 'From'],
  to: ['Кому', 'To'],
  allow: ['Разрешить', 'Allow'],
  always: ['Всегда для {0}', 'Always for {0}'],
  decline: ['Отклонить', 'Decline'],
  allowed: ['Разрешено', 'Allowed'],
  declined: ['Отклонено', 'Declined'],
  allowedAlways: ['Разрешено всегда для этого сайта', 'Always allowed for this site'],
  unanswered: ['Осталось без ответа', 'Not answered'],
  askAgain: ['Снова спрашивать', 'Ask again next time'],
  open: ['Открыть', 'Open'],
  repeat: [
    'Если вы хотите туда перейти, повторите нажатие сами.',
    'If you want to go there, repeat the click yourself.',
  ],
  unknownSite: ['Непонятный адрес', 'An unreadable address'],

  unattendedTitle: ['Другие программы могут платить без спроса', 'Other programs can pay without asking'],
  unattended: [
    'В настройках есть строка when_unattended = "go". С ней агент, запущенный без этой панели, платит и удаляет сам.',
    'Your settings say when_unattended = "go". So an agent that runs without this panel pays and erases unasked.',
  ],
  removeLine: ['Убрать строку', 'Remove the line'],
  keepLine: ['Оставить', 'Keep it'],

  countTyped: ['Введено: {0}', 'Typed: {0}'],
  countSent: ['Отправлено: {0}', 'Sent: {0}'],
  countBlocked: ['Не пропущено: {0}', 'Blocked: {0}'],
  countAsked: ['Вопросов: {0}', 'Questions: {0}'],
  typed: ['Введено', 'Typed'],
  typedIn: ['Введено в «{0}»', 'Typed in “{0}”'],
  sentDone: ['Отправлено', 'Sent'],
  sentFailed: ['Отправлено, но с ошибкой', 'Sent, with an error'],
  sentBlocked: ['Запрос не пропущен', 'Request blocked'],
  sentUnknown: ['Могло выполниться', 'May have gone through'],
  unknownTitle: ['Это могло выполниться', 'This may have gone through'],
  unknownAdvice: [
    'Запрос ушёл, а ответа нет. Проверьте на сайте, прежде чем повторять.',
    'The request left, and no answer came. Check on the site before you try again.',
  ],
  unknownForModel: [
    'Это могло выполниться: {0}. Запрос ушёл, а ответа не было. Прежде чем повторять, нужно проверить на сайте.',
    'This may have gone through: {0}. The request left, and no answer came. Check on the site before repeating it.',
  ],
  receiptCaveat: [
    'Это то, что заметила программа. На сайте могло измениться и другое.',
    'This is what the program saw. Other things may have changed on the site.',
  ],

  stepGather: ['собрать таблицу', 'gather a table'],
  stepChoose: ['отобрать строки {0}', 'choose the rows {0}'],
  stepGroup: ['подвести итоги по {0}', 'total by {0}'],
  stepSort: ['упорядочить по {0}', 'sort by {0}'],
  stepReadTable: ['прочитать таблицу', 'read the table'],
  stepSaveTable: ['сохранить {0} в «Загрузки», в папку Schai', 'save {0} in Downloads, in the folder Schai'],
  gathering: ['Собираю таблицу. Строк: {0}', 'Gathering a table. Rows: {0}'],
  gatheringPages: ['Собираю таблицу. Строк: {0}, страниц: {1}', 'Gathering a table. Rows: {0}, pages: {1}'],
  tableRows: ['Таблица, строк: {0}', 'Table, rows: {0}'],
  chosenRows: ['Выборка, строк: {0}', 'Selection, rows: {0}'],
  openTable: ['Открыть', 'Open'],
  saveXLSX: ['Скачать Excel', 'Save for Excel'],
  saveCSV: ['CSV', 'CSV'],
  rowLinks: ['Номер строки открывает её страницу.', "A row's number opens its page."],
  tableGone: [
    'Строки этой таблицы не сохранились. Соберите её снова.',
    "This table's rows were not kept. Gather it again.",
  ],
  tableUnsaved: ['Не удалось сделать файл. {0}', 'The file could not be made. {0}'],

  no_host: [
    'Программа schai-host не подключена к этому браузеру. Запустите её установщик ещё раз или выполните в терминале:',
    'schai-host is not registered with this browser. Start its installer again, or run this in a terminal:',
  ],
  cannot_start: ['Программа schai-host не запускается.', 'schai-host does not start.'],
  host_exited: [
    'Программа schai-host завершилась. Следующее поручение запустит её снова. Если это повторяется, выполните:',
    'schai-host has exited. The next errand starts it again. If this keeps happening, run:',
  ],
  replaced: ['Агент теперь работает с панелью в другом окне.', 'The agent now works with the panel in another window.'],
  interrupted: [
    'Связь с schai-host прервалась. Проверьте, что агент успел сделать, прежде чем повторять поручение.',
    'The link to schai-host broke. Check what the agent got done before you give the errand again.',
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

/**
 * @param {Word} word
 * @param {...(string | number)} values for its {0}, {1}
 */
export function t(word, ...values) {
  return WORDS[word][language() === 'ru' ? 0 : 1].replace(/\{(\d)\}/g, (_, n) => String(values[n]));
}

/**
 * Writes a number in groups of three, which both languages read.
 * @param {number} number
 */
export function grouped(number) {
  return number.toLocaleString('ru');
}

/**
 * Gives an element a text that follows the language.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Word} word
 * @param {...(string | number)} values
 */
export function worded(element, word, ...values) {
  element.dataset.text = word;
  element.dataset.values = JSON.stringify(values);
  element.textContent = t(word, ...values);
  return element;
}

/** Fills in every element that names a word in one of its data attributes. */
export function translate() {
  document.documentElement.lang = language();
  for (const element of document.querySelectorAll('[data-text], [data-label], [data-title], [data-placeholder]')) {
    const { dataset } = /** @type {HTMLElement} */ (element);
    const { text, label, title, placeholder } = /** @type {Partial<Record<string, Word>>} */ (dataset);
    const values = JSON.parse(dataset.values ?? '[]');
    if (text) element.textContent = t(text, ...values);
    if (label) element.setAttribute('aria-label', t(label));
    if (title) element.setAttribute('title', t(title, ...values));
    if (placeholder) element.setAttribute('placeholder', t(placeholder));
  }
}
