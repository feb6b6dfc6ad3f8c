import * as ui from '@carbon/react';
import '@carbon/styles/css/styles.min.css';
import { app, manyTowns } from '../common/app';
import { mount } from '../common/react';

Object.assign(app, { town: 'Омск', branches: ['Омск'], date: new Date(2026, 2, 5), notify: true, discount: 10 });

mount(() => (
  <div className="field">
    <ui.Dropdown
      id="town"
      titleText="Город"
      label="Выберите"
      items={manyTowns}
      initialSelectedItem="Омск"
      onChange={({ selectedItem }) => (app.town = selectedItem)}
    />
    <ui.MultiSelect
      id="branches"
      titleText="Филиалы"
      label="Выберите"
      items={manyTowns.slice(0, 6)}
      itemToString={String}
      initialSelectedItems={['Омск']}
      onChange={({ selectedItems }) => (app.branches = selectedItems)}
    />
    <ui.ComboBox
      id="store"
      titleText="Склад"
      items={manyTowns}
      onChange={({ selectedItem }) => (app.store = selectedItem)}
    />
    <ui.DatePicker datePickerType="single" value="03/05/2026" onChange={([day]) => (app.date = day)}>
      <ui.DatePickerInput id="date" labelText="Доставка" placeholder="mm/dd/yyyy" />
    </ui.DatePicker>
    <ui.NumberInput id="count" label="Количество" defaultValue={1} onChange={(_, { value }) => (app.count = value)} />
    <ui.Toggle id="notify" labelText="Уведомления" defaultToggled onToggle={(on) => (app.notify = on)} />
    <ui.Slider labelText="Скидка" min={0} max={100} value={10} onChange={({ value }) => (app.discount = value)} />
  </div>
));
