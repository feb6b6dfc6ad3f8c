// The sites for which the person has answered "Always". The consent card keeps them in the panel's own storage.

/** @returns {string[]} */
export function remembered() {
  return JSON.parse(localStorage.getItem('share') ?? '{}').sites ?? [];
}

/** @param {string} site */
export function forget(site) {
  const sites = remembered().filter((other) => other !== site);
  localStorage.setItem('share', JSON.stringify({ version: 1, sites }));
}
