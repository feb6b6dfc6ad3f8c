import { createVuetify } from 'vuetify';
import * as components from 'vuetify/components';
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg';
import { ru } from 'vuetify/locale';
import 'vuetify/styles';
import { search } from '../common/app';
import { mount } from '../common/vue';

const vuetify = createVuetify({
  components,
  icons: { aliases, sets: { mdi } },
  locale: { locale: 'ru', messages: { ru } },
});
const state = {
  town: 'Омск',
  branches: ['Омск'],
  store: null,
  found: [],
  tags: ['старое'],
  count: 1,
  notify: true,
  date: new Date(2026, 2, 5),
  discount: 10,
  price: [1000, 2000],
  find: async (words) => (window.app.found = await search(words)),
};

mount(
  [vuetify],
  state,
  `<v-app><div style="width: 600px">
  <v-select v-model="town" label="Город" :items="manyTowns" />
  <v-select v-model="branches" label="Филиалы" :items="towns" multiple chips />
  <v-autocomplete v-model="store" label="Склад" :items="found" no-filter @update:search="find" />
  <v-combobox v-model="tags" label="Метки" multiple chips closable-chips />
  <v-date-input v-model="date" label="Доставка" />
  <v-number-input v-model="count" label="Количество" />
  <v-switch v-model="notify" label="Уведомления" />
  <v-slider v-model="discount" label="Скидка" :step="1" />
  <v-range-slider v-model="price" label="Цена" :max="10000" :step="100" />
</div></v-app>`,
);
