import Pikaday from 'pikaday';
import 'pikaday/css/pikaday.css';
import { app, byId } from '../common/app';

const format = {
  toString: (day) => day.toLocaleDateString('ru'),
  parse: (text) => new Date(`${text.split('.').reverse().join('-')}T00:00`),
};
const pickers = {
  date: { defaultDate: new Date(2026, 2, 5), setDefaultDate: true, disableDayFn: (day) => day.getDay() === 0 },
  birth: { yearRange: [1940, 2030] },
};

for (const [key, settings] of Object.entries(pickers)) {
  const picker = new Pikaday({ field: byId(key), firstDay: 1, ...format, ...settings });
  Object.defineProperty(app, key, { get: () => picker.getDate() });
}
