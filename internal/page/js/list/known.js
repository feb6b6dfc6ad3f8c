// Tells the rows that have been read from new ones. A row's words do not: two rows may look the same. Nor does its
// element: a list may use that again for another row. So a row is known by its words together with its place.

/**
 * A row as one reading has seen it.
 * @typedef {object} Sight
 * @property {unknown} element
 * @property {string} text
 * @property {number} offset how far down its pane's content it stands
 * @property {number} height
 * @property {number} place the number that the page gives it, or 0
 * @property {number} [number] is given once it has been read, and stays with the row
 */

/** @param {Sight[]} sights */
function byText(sights) {
  /** @type {Map<string, Sight[]>} */
  const groups = new Map(sights.map(({ text }) => [text, []]));
  for (const sight of sights) groups.get(sight.text)?.push(sight);
  return groups;
}

/**
 * Pairs the rows of a reading with those of the last that have the same words at the same place. The whole list may
 * have moved meanwhile, as when a picture above it has loaded.
 * @param {Sight[]} before
 * @param {Sight[]} now
 * @returns {{pairs: Map<Sight, Sight>, shift: number}} pairs has the earlier sight of each row that is not new
 */
export function pair(before, now) {
  const stays = (/** @type {Sight} */ old, /** @type {number} */ i) =>
    now[i]?.element === old.element && now[i].text === old.text;
  if (before.length && before.every(stays) && Math.abs(now[0].offset - before[0].offset) < before[0].height)
    return { pairs: new Map(before.map((old, i) => [now[i], old])), shift: 0 };

  const [earlier, later] = [byText(before), byText(now)];
  const isSole = (/** @type {Sight} */ { text }) => earlier.get(text)?.length === 1 && later.get(text)?.length === 1;
  const sole = new Set(now.filter(isSole));
  const moves = [...sole].map((row) => row.offset - (earlier.get(row.text)?.[0].offset ?? 0)).sort((a, b) => a - b);
  const middle = moves[moves.length >> 1];
  const agreeing = moves.filter((move) => Math.abs(move - middle) < now[0].height).length;
  const shift = agreeing > 1 && 2 * agreeing > moves.length ? middle : 0;
  const span = before.length ? before[before.length - 1].offset - before[0].offset : 0;
  /** @type {Map<Sight, Sight>} */
  const pairs = new Map();
  for (const row of now) {
    const reach = Math.max(row.height / 2, sole.has(row) ? span / 3 : 1);
    const twins = earlier.get(row.text) ?? [];
    while (twins.length && twins[0].offset + shift < row.offset - reach) twins.shift();
    if (twins.length && twins[0].offset + shift <= row.offset + reach)
      pairs.set(row, /** @type {Sight} */ (twins.shift()));
  }
  return { pairs, shift };
}

/** The rows of one page of a list. */
export class KnownRows {
  /** @type {Sight[]} the last reading */
  last = [];
  /** @type {Map<number, string>} the words of each row that the page has numbered */
  places = new Map();
  count = 0;
  /** Whether rows were scrolled past unread. */
  skipped = false;

  /**
   * Whether the press of a control has brought another page, rather than more of this one or nothing.
   * @param {Sight[]} now
   * @param {string} pressed "next" or "more"
   */
  isReplacedBy(now, pressed) {
    const { last } = this;
    if (now.length > last.length && last.every(({ element }, i) => now[i].element === element)) return false;
    const kept = pair(last, now).pairs.size;
    return pressed === "next" ? kept < last.length : 2 * kept < Math.min(last.length, now.length);
  }

  /**
   * Gives each row its number.
   * @param {Sight[]} now
   * @returns {Sight[]} those that are new, or have changed
   */
  take(now) {
    const fresh = now.every(({ place }) => place) ? this.takeNumbered(now) : this.takeUnnumbered(now);
    this.last = now;
    return fresh;
  }

  /** @param {Sight[]} now */
  takeNumbered(now) {
    const fresh = now.filter(({ place, text }) => this.places.get(place) !== text);
    for (const row of now) this.places.set((row.number = row.place), row.text);
    return fresh;
  }

  /** @param {Sight[]} now */
  takeUnnumbered(now) {
    const { pairs, shift } = pair(this.last, now);
    const paired = new Set(pairs.values());
    const left = this.last.filter((old) => !paired.has(old));
    const [byElement, end] = [new Map(left.map((old) => [old.element, old])), this.last.at(-1)];
    let at = 0;
    const fresh = now.filter((row) => !pairs.has(row));
    for (const [row, old] of pairs) row.number = old.number;
    for (const row of fresh) {
      // Other words at a known row's place are that row's, which has loaded a price or counted a minute.
      const isHere = (/** @type {Sight} */ old) => Math.abs(old.offset + shift - row.offset) < row.height / 2;
      while (at < left.length && left[at].offset + shift < row.offset && !isHere(left[at])) at++;
      const same = byElement.get(row.element);
      const old = same && isHere(same) ? same : left[at] && isHere(left[at]) ? left[at++] : undefined;
      row.number = old?.number ?? ++this.count;
    }
    this.skipped ||= !!end && !pairs.size && now[0].offset - end.offset > 2.5 * Math.max(end.height, now[0].height);
    return fresh;
  }

  /** @param {Sight} row one that could not be read yet */
  forget(row) {
    row.text = "";
    this.places.delete(row.place);
  }

  /** Whether some of the numbers that the page has given are missing. */
  hasGaps() {
    const places = [...this.places.keys()].sort((a, b) => a - b);
    return this.skipped || places.some((place, i) => i > 0 && place > places[i - 1] + 1);
  }
}
