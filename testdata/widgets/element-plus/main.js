import ElementPlus from 'element-plus';
import 'element-plus/dist/index.css';
import locale from 'element-plus/es/locale/lang/ru';
import { regions, search } from '../common/app';
import { mount } from '../common/vue';

const state = {
  town: 'Омск',
  branches: ['Омск'],
  store: '',
  found: [],
  region: [],
  regions,
  tags: ['старое'],
  count: 1,
  notify: true,
  date: new Date(2026, 2, 5),
  trip: [new Date(2026, 2, 1), new Date(2026, 2, 3)],
  discount: 10,
  price: [1000, 2000],
  find: async (words) => (window.app.found = await search(words)),
};

mount(
  [[ElementPlus, { locale }]],
  state,
  `<el-form label-width="120px" style="width: 600px">
  <el-form-item label="Город"><el-select v-model="town" :options="options" /></el-form-item>
  <el-form-item label="Филиалы"><el-select v-model="branches" :options="options" multiple filterable /></el-form-item>
  <el-form-item label="Склад"><el-select v-model="store" filterable remote :remote-method="find">
    <el-option v-for="town in found" :key="town" :value="town" /></el-select></el-form-item>
  <el-form-item label="Регион"><el-cascader v-model="region" :options="regions" /></el-form-item>
  <el-form-item label="Метки"><el-input-tag v-model="tags" /></el-form-item>
  <el-form-item label="Доставка"><el-date-picker v-model="date" format="DD.MM.YYYY" /></el-form-item>
  <el-form-item label="Поездка"><el-date-picker v-model="trip" type="daterange" /></el-form-item>
  <el-form-item label="Количество"><el-input-number v-model="count" /></el-form-item>
  <el-form-item label="Уведомления"><el-switch v-model="notify" /></el-form-item>
  <el-form-item label="Скидка"><el-slider v-model="discount" /></el-form-item>
  <el-form-item label="Цена"><el-slider v-model="price" range :max="10000" :step="100" /></el-form-item>
</el-form>`,
);
