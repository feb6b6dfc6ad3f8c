import '@vaadin/checkbox';
import '@vaadin/combo-box';
import '@vaadin/date-picker';
import '@vaadin/multi-select-combo-box';
import '@vaadin/select';
import '@vaadin/time-picker';
import { app, byId, manyTowns, options, search } from '../common/app';

function add(key, tag, properties, reports = 'value') {
  const field = Object.assign(document.createElement(`vaadin-${tag}`), { className: 'field', ...properties });
  field.addEventListener('change', () => (app[key] = field[reports]));
  app[key] = field[reports];
  byId('root').append(field);
}

add('town', 'select', { label: 'Город', items: options, value: 'Омск' });
add('store', 'combo-box', {
  label: 'Склад',
  dataProvider: ({ filter }, give) => search(filter).then((found) => give(found, found.length)),
});
add(
  'branches',
  'multi-select-combo-box',
  { label: 'Филиалы', items: manyTowns, selectedItems: ['Омск'] },
  'selectedItems',
);
add('date', 'date-picker', { label: 'Доставка', value: '2026-03-05' });
add('time', 'time-picker', { label: 'Время', value: '10:00' });
add('notify', 'checkbox', { label: 'Уведомления', checked: true }, 'checked');
