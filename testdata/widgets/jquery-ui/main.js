import 'jquery-ui/dist/themes/base/jquery-ui.css';
import $ from 'jquery';
import { app, byId, manyTowns, search } from '../common/app';

window.jQuery = $;
require('jquery-ui/dist/jquery-ui.js');
require('jquery-ui/ui/i18n/datepicker-ru.js');

$('#town')
  .append(manyTowns.map((town) => new Option(town)))
  .val((app.town = 'Омск'))
  .selectmenu({ change: (_, { item }) => (app.town = item.value) })
  .selectmenu('menuWidget')
  .css('max-height', 200);
$('#store').autocomplete({
  source: ({ term }, done) => search(term).then(done),
  select: (_, { item }) => void (app.store = item.value),
});
$('#date, #birth').datepicker({ changeYear: true, yearRange: '1940:2030' });
$('#count').spinner();
$('#discount').slider({ value: 10, slide: (_, { value }) => void (byId('shown').value = app.discount = value) });

for (const key of ['date', 'birth']) Object.defineProperty(app, key, { get: () => $(`#${key}`).datepicker('getDate') });
Object.defineProperty(app, 'count', { get: () => $('#count').spinner('value') });
