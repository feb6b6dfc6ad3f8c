// Ordered lists of named rules. The first rule that applies decides.

/**
 * @template S what is judged
 * @template V the verdicts
 * @typedef {{name: string, verdict: V, applies: (subject: S) => unknown}} Rule
 */

/**
 * @template S
 * @template {string} V
 * @param {Rule<S, V>[]} rules
 * @param {S} subject
 * @returns {V | undefined} nothing if no rule applies
 */
export function decide(rules, subject) {
  // This runs for every element, mostly before it has been compiled, and there an iterator costs more than the rules.
  for (let i = 0; i < rules.length; i++) {
    if (rules[i].applies(subject)) return rules[i].verdict;
  }
  return undefined;
}
