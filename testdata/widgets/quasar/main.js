import * as components from 'quasar';
import 'quasar/dist/quasar.css';
import 'material-icons/iconfont/filled.css';
import lang from 'quasar/lang/ru.js';
import { search } from '../common/app';
import { mount } from '../common/vue';

const state = {
  town: 'Омск',
  branches: ['Омск'],
  store: null,
  found: [],
  tags: ['старое'],
  notify: true,
  phone: '',
  discount: 10,
  price: { min: 1000, max: 2000 },
  find: (words, update) => search(words).then((found) => update(() => (window.app.found = found))),
};

mount(
  [[components.Quasar, { components, lang }]],
  state,
  `<div class="field q-gutter-md">
  <q-select v-model="town" label="Город" :options="manyTowns" />
  <q-select v-model="branches" label="Филиалы" :options="towns" multiple use-chips />
  <q-select v-model="store" label="Склад" :options="found" use-input @filter="find" />
  <q-select v-model="tags" label="Метки" multiple use-chips use-input hide-dropdown-icon new-value-mode="add-unique" />
  <q-input v-model="phone" label="Телефон" mask="+7 (###) ###-##-##" unmasked-value />
  <q-toggle v-model="notify" label="Уведомления" />
  <div>Скидка <q-slider v-model="discount" /></div>
</div>`,
);
