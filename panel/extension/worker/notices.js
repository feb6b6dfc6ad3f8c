// The system's notification about an errand that goes on alone. It may show on a locked screen and stay in a history,
// so it has only these fixed words, and none of a page, the model or the person.

const ID = 'errand';

/** @satisfies {Record<string, [ru: string, en: string]>} */
const WORDS = {
  working: ['Агент продолжает работу без панели', 'The agent goes on without the panel'],
  asking: ['Агент ждёт вашего ответа', 'The agent is waiting for your answer'],
  handover: ['Следующий шаг за вами', 'The next step is yours'],
  done: ['Агент закончил: ответ готов', 'The agent has finished, and has an answer'],
  unfinished: ['Агент остановился, не закончив', 'The agent has stopped without finishing'],
  press: ['Нажмите, чтобы перейти к поручению.', 'Press to go to the errand.'],
  stop: ['Стоп', 'Stop'],
};

/** @typedef {Exclude<keyof typeof WORDS, 'press' | 'stop'>} Notice */

/** The panel's language, which need not be the browser's. */
let russian = false;
/** @type {Promise<unknown>} */
let showing = Promise.resolve();

/** @param {string} lang */
export function speak(lang) {
  russian = lang === 'ru';
}

/** @param {{pressed: () => void, stop: () => void}} listeners */
export function watchNotices({ pressed, stop }) {
  chrome.notifications.onClicked.addListener(() => {
    showNotice(undefined);
    pressed();
  });
  chrome.notifications.onButtonClicked.addListener(stop);
}

/**
 * Shows a notice in place of the last, or with none takes that away. One that was only changed would not pop up again.
 * @param {Notice | undefined} notice
 */
export function showNotice(notice) {
  const say = (/** @type {keyof typeof WORDS} */ word) => WORDS[word][russian ? 0 : 1];
  const show = async () => {
    await chrome.notifications.clear(ID);
    if (!notice) return;
    await chrome.notifications.create(ID, {
      type: 'basic',
      iconUrl: chrome.runtime.getURL('icons/128.png'),
      title: say(notice),
      message: say('press'),
      buttons: notice === 'working' || notice === 'asking' ? [{ title: say('stop') }] : [],
      requireInteraction: notice === 'asking' || notice === 'handover',
      silent: notice === 'working',
    });
  };
  showing = showing.then(show, show);
}
