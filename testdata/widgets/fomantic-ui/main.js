import 'fomantic-ui-css/semantic.css';
import $ from 'jquery';
import { app, byId, manyTowns, search } from '../common/app';

window.jQuery = $;
require('fomantic-ui-css/semantic.js');

const responseAsync = ({ urlData }, done) =>
  search(urlData.query).then((found) => done({ success: true, results: found.map((name) => ({ name, value: name })) }));

for (const list of ['#town', '#branches'])
  $(list)
    .append(manyTowns.map((town) => new Option(town, town)))
    .val('Омск')
    .dropdown();
$('#store').dropdown({ apiSettings: { responseAsync }, minCharacters: 2 });
$('#date')
  .calendar({ type: 'date' })
  .calendar('set date', new Date(2026, 2, 5));
$('.checkbox').checkbox();

for (const key of ['town', 'branches', 'store']) Object.defineProperty(app, key, { get: () => $(`#${key}`).val() });
Object.defineProperties(app, {
  date: { get: () => $('#date').calendar('get date') },
  notify: { get: () => byId('notify').checked },
});
