import Arco from '@arco-design/web-vue';
import '@arco-design/web-vue/dist/arco.css';
import { regions, search } from '../common/app';
import { mount } from '../common/vue';

const state = {
  town: 'Омск',
  branches: ['Омск'],
  store: '',
  found: [],
  region: '',
  regions,
  date: '2026-03-05',
  notify: true,
  discount: 10,
  find: (words) => search(words).then((found) => (window.app.found = found)),
};

mount(
  [Arco],
  state,
  `<a-form class="field" layout="vertical" :model="{}">
  <a-form-item label="Город"><a-select v-model="town" :options="manyTowns" /></a-form-item>
  <a-form-item label="Филиалы"><a-select v-model="branches" :options="towns" multiple /></a-form-item>
  <a-form-item label="Склад">
    <a-select v-model="store" :options="found" allow-search :filter-option="false" @search="find" />
  </a-form-item>
  <a-form-item label="Регион"><a-cascader v-model="region" :options="regions" /></a-form-item>
  <a-form-item label="Доставка"><a-date-picker v-model="date" /></a-form-item>
  <a-form-item label="Уведомления"><a-switch v-model="notify" /></a-form-item>
  <a-form-item label="Скидка"><a-slider v-model="discount" /></a-form-item>
</a-form>`,
);
