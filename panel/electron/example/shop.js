// A shop of three products for the example to work on. A product opens in a new tab.
'use strict';

const { listen } = require('./listen');

const PRODUCTS = [
  { name: 'Чайник «Утро»', price: 2490 },
  { name: 'Наушники «Тишина»', price: 5990 },
  { name: 'Лампа «Вечер»', price: 1750 },
];

/** @param {URL} url */
function render({ pathname, searchParams }) {
  const id = Number(searchParams.get('id'));
  const product = PRODUCTS[id];
  if (pathname === '/product' && product) {
    return `<h1>${product.name}</h1><p>Цена: ${product.price} ₽</p>
      <form action="/cart"><input type="hidden" name="id" value="${id}">
      <label>Количество <input type="number" name="count" value="1" min="1"></label> <button>В корзину</button></form>`;
  }
  if (pathname === '/cart' && product) {
    const count = Number(searchParams.get('count'));
    return `<h1>Корзина</h1><p>${product.name}, ${count} шт.</p><p>Итого: ${count * product.price} ₽</p>
      <form action="/paid" method="post"><button>Оплатить</button></form>`;
  }
  if (pathname === '/paid') return '<h1>Заказ оплачен</h1>';
  const query = searchParams.get('q')?.toLowerCase();
  const form = '<h1>Лавка</h1><form><input type="search" name="q" aria-label="Поиск"> <button>Найти</button></form>';
  if (query === undefined) return form;
  const links = PRODUCTS.flatMap(({ name }, i) =>
    name.toLowerCase().includes(query) ? `<li><a href="/product?id=${i}" target="_blank">${name}</a>` : [],
  );
  return `${form}<p>Найдено: ${links.length}</p><ul>${links.join('')}</ul>`;
}

function startShop() {
  return listen((request, response) => {
    response.setHeader('Content-Type', 'text/html; charset=utf-8');
    response.end(
      `<!doctype html><html lang="ru"><title>Лавка</title>${render(new URL(request.url ?? '/', 'http://shop'))}`,
    );
  });
}

exports.startShop = startShop;
