import naive, { dateRuRU, ruRU } from 'naive-ui';
import { regions, search } from '../common/app';
import { mount } from '../common/vue';

const march = (day) => new Date(2026, 2, day).getTime();
const state = {
  dateRuRU,
  ruRU,
  town: 'Омск',
  branches: ['Омск'],
  store: null,
  found: [],
  region: null,
  regions,
  count: 1,
  notify: true,
  date: march(5),
  trip: [march(1), march(3)],
  discount: 10,
  price: [1000, 2000],
  find: async (words) => (window.app.found = (await search(words)).map((town) => ({ value: town, label: town }))),
};

mount(
  [naive],
  state,
  `<n-config-provider :locale="ruRU" :date-locale="dateRuRU"><n-form label-placement="left" style="width: 600px">
  <n-form-item label="Город"><n-select v-model:value="town" :options="options" /></n-form-item>
  <n-form-item label="Филиалы">
    <n-select v-model:value="branches" :options="options" multiple filterable />
  </n-form-item>
  <n-form-item label="Склад">
    <n-select v-model:value="store" :options="found" filterable remote @search="find" />
  </n-form-item>
  <n-form-item label="Регион">
    <n-cascader v-model:value="region" :options="regions" check-strategy="child" />
  </n-form-item>
  <n-form-item label="Срок"><n-date-picker v-model:value="date" placeholder="Доставка" /></n-form-item>
  <n-form-item label="Даты">
    <n-date-picker v-model:value="trip" type="daterange" start-placeholder="Поездка" />
  </n-form-item>
  <n-form-item label="Штук"><n-input-number v-model:value="count" placeholder="Количество" /></n-form-item>
  <n-form-item label="Уведомления"><n-switch v-model:value="notify" /></n-form-item>
  <n-form-item label="Скидка"><n-slider v-model:value="discount" /></n-form-item>
  <n-form-item label="Цена"><n-slider v-model:value="price" range :max="10000" :step="100" /></n-form-item>
</n-form></n-config-provider>`,
);
