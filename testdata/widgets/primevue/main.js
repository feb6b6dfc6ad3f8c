import Aura from '@primeuix/themes/aura';
import { AutoComplete, Config, DatePicker, InputNumber, MultiSelect, Select, Slider, ToggleSwitch } from 'primevue';
import { search } from '../common/app';
import { mount } from '../common/vue';

const state = {
  town: 'Омск',
  branches: ['Омск'],
  store: '',
  found: [],
  count: 1,
  notify: true,
  discount: 10,
  price: [1000, 2000],
  date: new Date(2026, 2, 5),
  birth: null,
  trip: [new Date(2026, 2, 1), new Date(2026, 2, 3)],
  find: async ({ query }) => (window.app.found = await search(query)),
};
const field = (id, label, control) =>
  `<div class="field"><label id="${id}-label" for="${id}">${label}</label>${control}</div>`;

mount(
  [[Config, { theme: { preset: Aura } }]],
  state,
  [
    field('town', 'Город', `<Select v-model="town" :options="manyTowns" aria-labelledby="town-label" fluid />`),
    field(
      'branches',
      'Филиалы',
      `<MultiSelect v-model="branches" :options="towns" input-id="branches" display="chip" filter fluid />`,
    ),
    field(
      'store',
      'Склад',
      `<AutoComplete v-model="store" :suggestions="found" input-id="store" force-selection @complete="find" />`,
    ),
    field('date', 'Доставка', `<DatePicker v-model="date" input-id="date" date-format="dd.mm.yy" />`),
    field('birth', 'Дата рождения', `<DatePicker v-model="birth" input-id="birth" show-icon />`),
    field(
      'trip',
      'Поездка',
      `<DatePicker v-model="trip" input-id="trip" selection-mode="range" :manual-input="false" />`,
    ),
    field('count', 'Количество', `<InputNumber v-model="count" input-id="count" locale="ru-RU" />`),
    field('notify', 'Уведомления', `<ToggleSwitch v-model="notify" input-id="notify" />`),
    field('discount', 'Скидка', `<Slider v-model="discount" aria-labelledby="discount-label" />`),
    field('price', 'Цена', `<Slider v-model="price" range :max="10000" :step="100" aria-labelledby="price-label" />`),
  ].join(''),
  { AutoComplete, DatePicker, InputNumber, MultiSelect, Select, Slider, ToggleSwitch },
);
