// Every list of words, and every pattern of class names, that the script goes by.

const LOADING_VERBS =
  "загру[зж]|подгру[зж]|подожд|ожидайте|ищем|поиск|отправ[кл]|сохран[яе]|" +
  "обраб[оа]т|обновл|провер[кя]|рассчит|сч[иё]та|" +
  "секунд|минут|loading|please wait|wait|searching|saving|sending|submitting|" +
  "processing|fetching|updating|checking|one moment|" +
  "just a moment|wird geladen|lädt|chargement|cargando|caricamento|carregando|завантаж";

/** Such a verb with an ellipsis, or one of the few phrases that need none. */
export const LOADING_WORDS = new RegExp(
  `^(ид[её]т |пожалуйста,? )?(${LOADING_VERBS})[^.!?]{0,40}(…|\\.\\.\\.?)[\\s\\d%]*$|` +
    "^((ид[её]т )?загрузка( данных)?|loading|пожалуйста,? подождите|please wait)( ?\\d+ ?%|[.!])?$",
  "iu",
);

export const CAPTCHA_ADDRESS =
  /\/recaptcha\/|hcaptcha\.com|challenges\.cloudflare\.com|smartcaptcha|captcha-delivery|arkoselabs|\/(show)?captcha/i;

export const CAPTCHA_WORDS = new RegExp(
  "я не робот|вы не робот|что вы человек|отправляли вы, а не робот|(символы|код|текст|цифры) (с|на) картинк|" +
    "i.m not a robot|you(.| a)re (not a robot|(a )?human)|are you a (robot|human)|" +
    "characters (you see|in the (image|picture))",
  "i",
);

export const LOGIN_WORDS = new RegExp(
  "(войдите|войти|авторизуйтесь)[^.]{0,40} чтобы|чтобы [^.]{0,60}(войдите|авторизуйтесь)|" +
    "(необходимо|нужно|требуется) (войти|вход|авториз)|(sign|log) ?in to (continue|view|see|" +
    "read|access)|must (be )?(sign|log)(g?ed)? ?in",
  "i",
);

/** Words of class names that say how an icon is drawn, not what it shows. */
export const STYLING_WORDS = new RegExp(
  "^(\\w*icons?|spacer|ico?|i|fa[srlbd]?|bi|mdi|lucide|[prt]i|glyph(icon)?|anticon|svg|" +
    "img|image|btn|button|link|ui|js|is|has|el|ant|" +
    "mui\\w*|css|root|solid|regular|outlined?|filled|light|dark|primary|secondary|" +
    "default|small|large|medium|sm|md|lg|xl|xs|inline|" +
    "size|only|fw|clickable|input|suffix|prefix|wrap(per)?|container|inner|item|png|jpe?g|gif|webp|\\w*\\d\\w*|.)$",
);

/** A class that picks one glyph of a set. It tells more than the next, which may only say where an icon stands. */
export const GLYPH_CLASS = /^(fa|bi|mdi|lucide|ti|ri|pi)-|\bicon-(?!-|(left|right|start|end)$)/;

export const ICON_CLASS = /^(?!Mui|css-).*icon/i;

export const ACTION_CLASS =
  /close|search|menu|burger|cart|next|prev|play|delete|remove|edit|favo|like|share|clear|bold|italic|underline/i;

/** The words after a number that make it a count or a time. */
export const UNITS =
  /^ ?(шт|pcs|мин|сек|час|[смч]$|дн|sec|min|hour|day|[smh]$|товар|item|отзыв|review|раз|time|из$|of$|left)/i;

export const LOADING_STEM = /загру|load/i;
export const SPINNER_CLASS = /skeleton|shimmer|spinner|loader|spin-spinning/i;
export const SKELETON_CLASS = /skeleton|shimmer/i;
export const CAPTCHA_MARKS = "[name*=captcha i], [id*=captcha i], [class*=captcha i]";
export const SCROLL_BAR_CLASS = /scroll-?bar/i;
export const MASKING_FONT = /text-security|password|dotsfont/i;
export const FLOATING_LABELS = "label:not([for]), [class*=label i], [class*=placeholder i]";
export const PLACEHOLDER_CLASS = /placeholder/i;
export const TOOLBARS = "button, [role=button], [role=toolbar], [class*=toolbar i]";

// What markup calls the parts of a widget.
export const LIST_CLASS = /select(?!ed|ion|able)|dropdown|combo|cascader|chosen|picker/i;
export const SUGGEST_CLASS = /auto-?complete|suggest|typeahead|tt-input/i;
export const SEARCH_WORDS = /^q$|search|query|поиск|найти|искать/i;
export const REMOVE_WORDS =
  /remove|delete|close|clear|cancel|cross|times|dismiss|xmark|убрать|удалить|очистить|(^|\s)[×✕✖⨯x](\s|$)/i;
export const CONFIRM_WORDS = /^(ок|ok|применить|готово|выбрать|подтвердить|apply|done|select|set|confirm)$/i;
export const CREATE_WORDS =
  /^(создать|добавить|нов(ый|ая|ое)|create|add|new|use)(?!\p{L})|(добавить|создать|add|create):? ["«“']/iu;
export const DISABLED_CLASS = /(^|[-_\s])(disabled|blocked|unavailable)([-_\s]|$)|[a-z]Disabled/;
export const SELECTED_CLASS = /(?<!un|not?[-_])(selected|checked|chosen|picked)/i;
export const ON_CLASS = /(?<!un|not?[-_]|in)(checked|active)|(^|[-_\s])on(\s|$)/i;
export const GUTTER_CLASS = /gutter|line-?numbers?|margin|minimap|measure/i;
export const ARROW_WORDS = {
  back: /prev|left|back|before|decre|пред|назад|прошл|[‹«<←◀◄]/i,
  on: /next|right|forward|after|incre|след|впер[её]д|[›»>→▶►]/i,
  far: /year|super|double|год|[«»]|<<|>>/i,
};
/** The starts of the months' names, in Russian and in English. */
export const MONTHS = [
  "янв|jan",
  "фев|feb",
  "мар|mar",
  "апр|apr",
  "ма[йя]|may",
  "июн|jun",
  "июл|jul",
  "авг|aug",
  "сен|sep",
  "окт|oct",
  "ноя|nov",
  "дек|dec",
];
/** How a picture says what it rates, as in «4 из 5». */
export const RATING_WORDS = /\d+(?:[.,]\d+)?\s?(?:из|of|out of|\/)\s?\d+|\d+(?:[.,]\d+)?\s?(?:зв[её]зд\p{L}*|stars?)/iu;

export const CURRENT_CLASS = /(^|[-_\s])(?<!not?[-_]|has[-_])(active|current|selected|picked)(\s|$)/i;
export const TICKS = "svg[class*=check i], i[class*=check i], [class*=tick i]:not([class*=ticket i], [class*=stick i])";
/** Words of class names that tell a state, which is no part of a name. */
export const STATE_WORDS =
  /^(active|inactive|on|off|selected|checked|current|disabled|hover|focus(ed)?|clicked|open|hidden|visible)$/;

export const BADGE_CLASS = /unread|unseen|online|offline|attachment|verified|pinned|overdue/i;

/** @param {string} words the whole name of a pager's control, less what may stand around it */
const pagerName = (words) =>
  new RegExp(
    `^((перейти )?(на|к) |go to (the )?|show |view )?(${words})\\.?` +
      "( (\\d+|(страниц|запис|результат|товар|сообщени)\\p{L}*|стр\\.?|page|seite|posts|entries|results|items))*$",
    "iu",
  );

export const PAGER_WORDS = {
  first: pagerName("перв(ая|ую|ой)|в начало|начало|first|newest|erste"),
  last: pagerName("последн(яя|юю|ей)|в конец|конец|last|oldest|letzte"),
  next: pagerName("след|следующ\\p{L}+|далее|дальше|впер[её]д|next|older|weiter|nächste|наступна|далі|suivante?"),
  previous: pagerName("пред|предыдущ\\p{L}+|назад|prev|previous|newer|zurück|vorherige|попередня|précédente?"),
  more: new RegExp(
    "^((показать|загрузить|подгрузить|смотреть|посмотреть) (ещ[её]|больше|следующие|остальные)|ещ[её]$|ещ[её] \\d+|" +
      "(show|load|view|see) (\\d+ )?more|more$|more results|mehr (laden|anzeigen)|показати (ще|більше))" +
      "( (\\d+|из|of|\\p{L}{4,})){0,4}[.…]*$",
    "iu",
  ),
};

export const PAGER_CLASSES = {
  pager: /pagin|pager|paging|page-?(nav|numbers|links|list)|tablenav|страниц/i,
  /** What has arrows of its own, which turn no list's pages. */
  other: /carousel|slider|swiper|slick|calendar|datepicker|stepper/i,
  first: /first-?page|page-?first|(^|[\s_-])first(\s|$)|double-left|chevrons-left/i,
  last: /last-?page|page-?last|(^|[\s_-])last(\s|$)|double-right|chevrons-right/i,
  next: /(?<!jump-)next|(chevron|angle|arrow)-?right/i,
  previous: /(?<!jump-)prev(?!iew)|(chevron|angle|arrow)-?left/i,
  more: /(load|show)[-_]?more/i,
};
