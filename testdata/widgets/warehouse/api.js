// The mock API. It answers after a delay, as a real one would, and changes nothing: a test reads what it was sent.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { CUSTOMERS, ORDERS } from './data.js';

function findOrders(query) {
  const fits = (order, field) => !query.has(field) || query.getAll(field).includes(order[field]);
  return ORDERS.filter((order) => ['status', 'city', 'customer', 'date'].every((field) => fits(order, field)));
}

export async function answer(method, { pathname, searchParams }, body) {
  await sleep(method === 'GET' ? 300 : 600);
  switch (`${method} ${pathname.replace(/\d+$/, 'N')}`) {
    case 'GET /api/customers':
      return [200, CUSTOMERS.filter((name) => name.toLowerCase().includes(searchParams.get('q')?.toLowerCase()))];
    case 'GET /api/orders':
      return [200, findOrders(searchParams)];
    case 'POST /api/orders':
      return body.phone?.length === 10
        ? [201, { id: randomInt(10000, 100000) }]
        : [422, { error: 'Укажите телефон полностью' }];
    case 'PATCH /api/orders/N':
    case 'PUT /api/settings':
      return [200, body];
    default:
      return [404, { error: 'Нет такого адреса' }];
  }
}
