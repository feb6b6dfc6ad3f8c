// The sites for which the person has answered "Always". They are kept in the panel's own storage.

/** @returns {string[]} */
export function remembered() {
  return JSON.parse(localStorage.getItem('share') ?? '{}').sites ?? [];
}

/** @param {string[]} sites */
function keep(sites) {
  localStorage.setItem('share', JSON.stringify({ version: 1, sites }));
}

/** @param {string} site */
export function remember(site) {
  keep([...remembered(), site]);
}

/** @param {string} site */
export function forget(site) {
  keep(remembered().filter((other) => other !== site));
}
