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
  for (const rule of rules) if (rule.applies(subject)) return rule.verdict;
  return undefined;
}
