// Finds the passwords in what the person types. The host judges pages, where hiding an ordinary word costs an errand.
// Here that costs a word in the history, so a doubtful one is hidden.

const MARK = '•••';

const NOUN =
  /(?<!\p{L})(?:парол(?:ь|я|ю|ем)|пасс?|пин(?:-?код)?|кодовое слово|pass(?:word|code|phrase|wd)?|pwd|pin)(?!\p{L})/giu;
/** These nouns mean other things too. */
const DOUBTFUL = words('пас пасс пин pass pin');
const LOGGING_IN =
  /парол|логин|войд|войт|зайд|вход|авториз|уч[её]тк|аккаунт|passw|log ?in|sign in|account|credential|\S@\S/iu;
/** A clause with one of these is about a password, and need not hold it. */
const ABOUT =
  /забы|восстанов|сброс|мен[ияю]|придум|(?<!\p{L})(?:как|где)(?!\p{L})|forg[eo]t|reset|recover|change|\bhow|where/iu;
/** "пароль от почты", "password for my mail" */
const WHOSE = words('от для к на в for to of on at');
/** These may stand between the noun and the password. */
const FILLER = words('у меня мой там тут такой это будет теперь тоже новый вот is was be will now my the also');
/** These follow the noun in a remark, or make up a short reply. */
const REMARK = words(
  'я ты и а но не или с из по уже сам сама введу ввёл ввел ввела введён введен неверный забыл забыла нужен да нет ок ' +
    "готово продолжай дальше спасибо стоп i and but or not isn't in wrong field manager reset entered yes no ok done " +
    'go continue thanks stop',
);

/** @param {string} list */
function words(list) {
  const all = new Set(list.split(' '));
  return (/** @type {string} */ word) => all.has(word.toLowerCase());
}

/**
 * @param {string} text the person's message
 * @param {string} [question] what the agent said last
 * @returns {string[]}
 */
export function passwordsIn(text, question = '') {
  const all = wordsOf(text);
  const logsIn = LOGGING_IN.test(text);
  const found = [...text.matchAll(NOUN)].flatMap(({ 0: noun, index }) => {
    const values = announced(text.slice(0, index), text.slice(index + noun.length));
    return DOUBTFUL(noun) && !logsIn ? values.filter((value) => /\d/.test(value)) : values;
  });
  const asked = question.search(NOUN) >= 0;
  if (asked || all.length === 1 || logsIn) found.push(...all.filter(looksLikePassword));
  if (asked && all.length <= 2 && found.length === 0 && !text.endsWith('?') && !all.some(REMARK)) found.push(...all);
  return found.filter((password) => password.length >= 3 && !password.includes(MARK));
}

/**
 * The words that a noun such as "password" announces.
 * @param {string} before the noun
 * @param {string} after it
 */
function announced(before, after) {
  const [, lead, value] = /^([^,.?!\n]{0,60}?)(?:[:=]|\s[-–—]\s|(?=["«“])|(?=\n))\s*(.+)/u.exec(after) ?? [];
  if (value && wordsOf(lead).every((word, n, [first]) => FILLER(word) || WHOSE(first))) {
    const given = /^["«“](.+?)["»”]/u.exec(value)?.[1] ?? value.split(/[,;.] | (?:и|а|and|then) /u)[0];
    return [...new Set([wordsOf(given)[0] ?? '', trim(given)])];
  }
  const clause = after.split(/[,;.?] |\n| (?:и|а|and|then) /u)[0];
  const rest = wordsOf(clause).filter((word) => !FILLER(word));
  if (/^[,;.?!]/.test(after) || rest.length === 0 || REMARK(rest[0])) return [];
  if (!WHOSE(rest[0])) return rest.slice(0, 1);
  const isNew = rest.length === 2 && /^(на|to)$/i.test(rest[0]) && !/как|how/i.test(before);
  return isNew || (rest.length > 2 && !ABOUT.test(before)) ? rest.slice(-1) : [];
}

/** @param {string} text */
function wordsOf(text) {
  return text
    .split(/\s+/)
    .map(trim)
    .filter((word) => /[\p{L}\d]/u.test(word));
}

/** @param {string} word */
function trim(word) {
  return word.replace(/^[\s"'«“(]+|[\s"'»”).,;:?]+$/gu, '');
}

/**
 * Letters with digits or symbols. An address is none, nor is a code in capitals.
 * @param {string} word
 */
function looksLikePassword(word) {
  const isAddress = /^(https?:\/\/\S+|(\S+@)?[\p{L}\d.-]+\.\p{L}{2,}(\/\S*)?)$/u.test(word);
  return word.length >= 6 && !isAddress && /\p{Ll}/u.test(word) && /[\d@#$%^&*]|!./.test(word);
}

/**
 * Hides the passwords wherever they stand as words, in any letter case.
 * @param {string} text
 * @param {string[]} passwords
 */
export function without(text, passwords) {
  const longestFirst = passwords.toSorted((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, password) => {
    const literal = password.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    return rest.replace(new RegExp(String.raw`(?<![\p{L}\d])${literal}(?![\p{L}\d])`, 'giu'), MARK);
  }, text);
}

/**
 * An address spells a password in escapes. One that holds none stays as it is written.
 * @param {string} address
 * @param {string[]} passwords
 */
export function addressWithout(address, passwords) {
  const spellings = passwords.flatMap((password) => [password, password.replaceAll(' ', '+')]);
  const decoded = address.replace(/(?:%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`=${escapes}`).get('') ?? '');
  const hidden = without(decoded, spellings);
  return hidden === decoded ? without(address, spellings) : hidden;
}
