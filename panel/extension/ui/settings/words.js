// All that the settings screen says, in Russian and in English.

const WORDS = {
  settings: ['Настройки', 'Settings'],
  back: ['Назад', 'Back'],
  done: ['Готово', 'Done'],
  later: ['Позже', 'Later'],
  retry: ['Проверить снова', 'Check again'],
  broken: ['В файле настроек ошибка', 'The settings file has a mistake'],
  brokenHint: ['Пока она не исправлена, агент ничего не делает.', 'The agent does nothing until it is mended.'],
  mend: ['Исправить автоматически', 'Mend it for me'],
  mendHint: [
    'Это похоже на опечатку. Ключ и остальные настройки сохранятся.',
    'It looks like a slip of the pen. Your key and other settings are kept.',
  ],
  set_aside: ['Отложить файл и начать заново', 'Set the file aside and start anew'],
  set_asideHint: [
    'Старый файл останется в той же папке. Модель нужно будет подключить снова, а список закрытых сайтов — ' +
      'проверить: перенесутся те, что удастся прочитать.',
    'The old file stays in its folder. You will need to connect the model again, and to check your closed sites: ' +
      'those that can be read are carried over.',
  ],
  byHand: ['Исправить вручную', 'Mend it by hand'],
  byHandHint: ['Откройте этот файл в текстовом редакторе:', 'Open this file in a text editor:'],
  overridden: [
    'Переменные окружения важнее этих настроек: {0}. Чтобы действовал ваш выбор, уберите их и перезапустите браузер.',
    'Environment variables override these settings: {0}. For your choice to hold, remove them and restart the browser.',
  ],

  model: ['Модель', 'Model'],
  change: ['Изменить', 'Change'],
  connect: ['Подключите модель', 'Connect a model'],
  connectHint: [
    'Выберите сервис. Он будет получать ваши поручения и текст страниц, с которыми работает агент.',
    'Choose a service. It will get your errands, and the text of the pages that the agent works on.',
  ],
  ollamaFound: ['Найдена Ollama', 'Ollama is running'],
  ollamaHint: ['Ключ не нужен. Нажмите на модель:', 'It needs no key. Press a model:'],
  ollamaEmpty: [
    'В ней пока нет моделей. Скачайте в Ollama модель, которая умеет вызывать инструменты.',
    'It has no models yet. In Ollama, download one that can call tools.',
  ],
  other: ['Другой адрес', 'Another address'],
  sitesAndConsents: ['Ключи, закрытые сайты и согласия', 'Keys, closed sites and consents'],

  address: ['Адрес', 'Address'],
  addressHint: [
    'Сервис, совместимый с OpenAI. Обычно адрес кончается на /v1.',
    'An OpenAI-compatible service. The address usually ends in /v1.',
  ],
  unencrypted: [
    'Адрес с http: ключ и страницы пойдут по сети без шифрования.',
    'With http, the key and your pages cross the network unencrypted.',
  ],
  key: ['Ключ API', 'API key'],
  optionalKey: ['Ключ API, если нужен', 'API key, if it needs one'],
  pasteKey: ['Вставьте ключ', 'Paste the key'],
  keptKey: ['Сохранён; можно не вводить', 'Stored; no need to enter it'],
  getKey: ['Получить ключ:', 'Get a key:'],
  keyHint: [
    'Ключ хранится на этом компьютере и уходит только этому сервису.',
    'The key is kept on this computer, and goes only to this service.',
  ],
  keys: ['Сохранённые ключи', 'Stored keys'],
  keysHint: [
    'Когда вы меняете сервис, ключ от прежнего остаётся на этом компьютере.',
    'When you change the service, the key to the former one stays on this computer.',
  ],
  folder: ['Идентификатор каталога', 'Folder ID'],
  folderHint: [
    'Он указан на сайте сервиса рядом с названием каталога и обычно начинается с b1g.',
    'The service’s site shows it beside the folder’s name. It usually starts with b1g.',
  ],
  needFolder: ['Сначала укажите идентификатор каталога.', 'Give the folder’s ID first.'],
  unlisted: [
    'Список моделей получить не удалось, но ключ может быть верным. Нажмите на эту модель или введите название другой.',
    'The models could not be listed, but the key may well be good. Press this model, or type another’s name.',
  ],
  needKey: ['Сначала вставьте ключ.', 'Paste the key first.'],
  scope: ['Вид учётной записи', 'Kind of account'],
  GIGACHAT_API_PERS: ['Физическое лицо', 'Individual'],
  GIGACHAT_API_B2B: ['Бизнес, по предоплате', 'Business, prepaid'],
  GIGACHAT_API_CORP: ['Бизнес, по факту', 'Business, pay as you go'],
  certificate: ['Корневой сертификат', 'Root certificate'],
  chooseFile: ['Выбрать файл…', 'Choose a file…'],
  storedFile: ['Сохранён', 'Stored'],
  noFile: ['Убрать', 'Remove'],
  largeFile: ['Этот файл слишком велик для сертификата.', 'That file is too large for a certificate.'],
  gigachatCertificate: [
    'GigaChat нужен сертификат Минцифры. Скачайте корневой:',
    'GigaChat needs the Russian Trusted Root CA. Download it:',
  ],
  certificateHint: [
    'Действует только для этого сервиса, не для браузера.',
    'It counts only for this service, not for the browser.',
  ],
  proxy: ['Прокси', 'Proxy'],
  proxyHint: [
    'Например, socks5://localhost:1080. Только для запросов к модели.',
    'Such as socks5://localhost:1080. Only for requests to the model.',
  ],
  more: ['Прокси и другое', 'Proxy and more'],

  modelName: ['Название', 'Name'],
  models: ['Модели', 'Models'],
  list: ['Показать модели', 'List the models'],
  use: ['Подключить', 'Connect'],
  listing: ['Запрашиваю список моделей…', 'Asking for the list of models…'],
  listed: ['Нажмите на модель, чтобы проверить и подключить её.', 'Press a model to test it and connect.'],
  noModels: [
    'Сервис не назвал ни одной модели. Введите название сами.',
    'The service named no models. Type a name yourself.',
  ],
  testing: ['Проверяю {0}…', 'Testing {0}…'],
  saving: ['Сохраняю…', 'Saving…'],
  cancel: ['Отменить', 'Cancel'],
  saveAnyway: ['Всё равно сохранить', 'Save it anyway'],

  closed: ['Закрытые сайты', 'Closed sites'],
  closedHint: [
    'Агент их не читает и не открывает, как и их поддомены. Известные банки и локальная сеть закрыты и без этого.',
    'The agent neither reads nor opens these, or their subdomains. Known banks ' +
      'and the local network are closed already.',
  ],
  ask_on: ['Спрашивать о каждом действии', 'Ask about every action'],
  ask_onHint: [
    'На этих сайтах агент ждёт вашего согласия на любой шаг.',
    'On these sites the agent waits for your consent to any step.',
  ],
  open: ['Это не банк', 'Not a bank'],
  openHint: [
    'Сайты, которые закрыты только из-за имени, похожего на банк.',
    'Sites that are closed only because their name looks like a bank’s.',
  ],
  remembered: ['Запомненные согласия', 'Remembered consents'],
  rememberedHint: [
    'Сюда агент переносит ваши данные с других сайтов, не спрашивая.',
    'The agent carries your data from other sites to these without asking.',
  ],
  noneRemembered: [
    'Их нет. Согласие запоминается, когда вы отвечаете на вопрос агента «Всегда».',
    'None. A consent is remembered when you answer the agent’s question with “Always”.',
  ],
  consent: ['Согласие', 'Consent'],
  consentHint: [
    'Агент спрашивает, когда видит оплату, удаление насовсем или выдачу доступа.',
    'The agent asks when it sees a payment, a deletion for good or a grant of access.',
  ],
  ask_before_sending: ['Спрашивать и перед отправкой сообщений', 'Also ask before sending messages'],
  add: ['Добавить', 'Add'],
  remove: ['Убрать {0}', 'Remove {0}'],
  file: ['Остальное — в файле', 'The rest is in the file'],
};

/** @typedef {keyof typeof WORDS} Word */
/** @typedef {(word: Word, value?: string) => string} Translate */

/**
 * @param {string} lang
 * @returns {Translate}
 */
export function wordsIn(lang) {
  return (word, value = '') => WORDS[word][lang === 'ru' ? 0 : 1].replace('{0}', () => value);
}
