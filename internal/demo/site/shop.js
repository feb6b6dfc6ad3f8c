// The front page searches and fills the cart without reloading, as real shops do.

const search = /** @type {HTMLFormElement} */ (document.querySelector('form'));
const results = /** @type {HTMLElement} */ (document.querySelector('section'));
const status = /** @type {HTMLElement} */ (document.querySelector('[role=status]'));

search.addEventListener('submit', async (event) => {
  event.preventDefault();
  const query = new URLSearchParams({ q: search.q.value });
  results.textContent = results.dataset.loading ?? '';
  const response = await fetch(`/products?${query}`);
  results.innerHTML = await response.text();
  history.replaceState(null, '', `/?${query}`);
});

results.addEventListener('click', async ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const response = await fetch('/cart', { method: 'POST', body: new URLSearchParams({ id: target.value }) });
  status.textContent = await response.text();
});
