import TDesign from 'tdesign-vue-next';
import 'tdesign-vue-next/es/style/index.css';
import russian from 'tdesign-vue-next/es/locale/ru_RU.mjs';
import { mount } from '../common/vue';

const state = {
  russian,
  town: 'Омск',
  branches: ['Омск'],
  tags: ['старое'],
  date: '2026-03-05',
  trip: ['2026-03-01', '2026-03-03'],
  notify: true,
  discount: 10,
};

mount(
  [TDesign],
  state,
  `<t-config-provider :global-config="russian"><t-form class="field" label-align="top">
  <t-form-item label="Город"><t-select v-model="town" :options="options" /></t-form-item>
  <t-form-item label="Филиалы"><t-select v-model="branches" :options="options" multiple filterable /></t-form-item>
  <t-form-item label="Метки"><t-tag-input v-model="tags" /></t-form-item>
  <t-form-item label="Доставка"><t-date-picker v-model="date" /></t-form-item>
  <t-form-item label="Поездка"><t-date-range-picker v-model="trip" /></t-form-item>
  <t-form-item label="Уведомления"><t-switch v-model="notify" /></t-form-item>
  <t-form-item label="Скидка"><t-slider v-model="discount" /></t-form-item>
</t-form></t-config-provider>`,
);
