// Signs that a page is not ready, or that the next step is the person's.

const LOADING_WORDS = /^(ид[её]т |пожалуйста,? )?(загру[зж]|подгру[зж]|подожд|ожидайте|ищем|поиск|отправ[кл]|сохран[яе]|обраб[оа]т|обновл|провер[кя]|рассчит|сч[иё]та|секунд|минут|loading|please wait|wait|searching|saving|sending|submitting|processing|fetching|updating|checking|one moment|just a moment|wird geladen|lädt|chargement|cargando|caricamento|carregando|завантаж)[^.!?]{0,40}(…|\.\.\.?)[\s\d%]*$|^((ид[её]т )?загрузка( данных)?|loading|пожалуйста,? подождите|please wait)( ?\d+ ?%|[.!])?$/iu;

/** A placeholder that has stood this long is part of the page, and is no longer waited for. */
const PLACEHOLDER_LIFE = 15_000;

/** @type {WeakMap<Node, number>} when each placeholder of the last walk was first seen */
let placeholdersSince = new WeakMap();

/** Looks for loading placeholders on the way of a walk. Only those on screen count, and those that the action put up. */
class Placeholders {
  busy = isLoading() || (parent === window && !innerHeight); // a window that was just opened has no size yet
  before = placeholdersSince;

  constructor() {
    placeholdersSince = new WeakMap();
  }

  /**
   * @param {Node} node
   * @param {Setting} setting
   */
  add(node, { changed }) {
    const since = (!changed && this.before.get(node)) || performance.now();
    placeholdersSince.set(node, since);
    if (performance.now() - since < PLACEHOLDER_LIFE) this.busy = true;
  }

  /**
   * @param {Text} node
   * @param {Setting} setting
   * @param {Place} place
   */
  noteText(node, setting, place) {
    if ((place !== "on" && !setting.changed) || node.length > 200 || setting.field || setting.control === "link") return;
    const text = node.data.trim();
    if (!LOADING_WORDS.test(text)) return;
    // With no ellipsis «Загрузка» may be a tab, a title or a washing machine's load, and «Поиск…» a button.
    const isCaption = setting.control || setting.heading || node.parentElement?.closest("th, td, dt, label, li");
    if (setting.changed ? /[….%]$/.test(text) || !isCaption : !isCaption || (/[….]$/.test(text) && /загру|load/i.test(text))) this.add(node, setting);
  }

  /**
   * @param {Scope} scope
   * @param {Setting} setting
   * @param {Place} place
   */
  noteElement(scope, setting, place) {
    if (place !== "on" && !setting.changed) return;
    const { element } = scope;
    if (attribute(element, "aria-busy") === "true" && scope.opacity >= FAINTEST.opacity) return this.add(element, setting);
    const endless = element instanceof HTMLProgressElement ? element.position < 0 : attribute(element, "role") === "progressbar" && !element.hasAttribute("aria-valuenow");
    const drawn = !endless && (setting.changed ? /skeleton|shimmer|spinner|loader|spin-spinning/i : /skeleton|shimmer/i).test(attribute(element, "class") ?? "");
    if ((endless || (drawn && !own(element, "textContent")?.trim())) && isShown(scope)) this.add(element, setting);
  }
}

/**
 * Whether a frame is a captcha's. The agent neither reads nor solves it.
 * @param {Element} frame
 */
function isCaptchaFrame(frame) {
  return /\/recaptcha\/|hcaptcha\.com|challenges\.cloudflare\.com|smartcaptcha|captcha-delivery|arkoselabs|\/captcha/i.test(attribute(frame, "src") ?? "") || /captcha/i.test(attribute(frame, "title") ?? "");
}

/**
 * @param {Walk} walk
 * @param {Candidate[]} controls
 */
function signsOf(walk, controls) {
  const framed = walk.frames.some(({ element }) => isCaptchaFrame(element) && !/size=invisible/.test(attribute(element, "src") ?? ""));
  const challenge = /я не робот|вы не робот|что вы человек|i.m not a robot|you(.| a)re (not a robot|(a )?human)|are you a (robot|human)|(символы|код|текст) с картинки|characters (you see|in the (image|picture))/i;
  const asked = walk.lines.some((line) => line.rank <= RANK.screen && line.text.length < 120 && challenge.test(line.text));
  const marked = controls.some(({ element, role }) => role !== "link" && /captcha/i.test(`${attribute(element, "name")} ${attribute(element, "id")} ${attribute(element, "class")}`));
  const password = controls.find(({ element, rank }) => rank <= RANK.below && rank !== RANK.menuOnScreen && element.matches("input[type=password]:not([autocomplete=new-password])") && !(/** @type {HTMLInputElement} */ (element).value));
  const content = walk.characters.slice(0, RANK.menu).reduce((sum, amount) => sum + amount, 0);
  const [entry] = /** @type {(PerformanceEntry & {responseStatus?: number})[]} */ (performance.getEntriesByType("navigation"));
  return {
    captcha: framed || asked || marked,
    login: !!password && (password.rank <= RANK.changed || content < 2000),
    status: entry?.responseStatus ?? 0,
    pdf: document.contentType === "application/pdf" || !!document.querySelector("body > embed[type='application/pdf']:only-child"),
    partial: walk.partial || found.size >= MAX_ELEMENTS,
  };
}
