import { useState } from 'react';
import * as ui from '@fluentui/react-components';
import { DatePicker } from '@fluentui/react-datepicker-compat';
import { manyTowns, towns } from '../common/app';
import { mount, useApp } from '../common/react';

const optionsOf = (names) => names.map((name) => <ui.Option key={name}>{name}</ui.Option>);

mount(() => {
  const [town, setTown] = useApp('town', 'Омск');
  const [branches, setBranches] = useApp('branches', ['Омск']);
  const [, setStore] = useApp('store', null);
  const [date, setDate] = useApp('date', new Date(2026, 2, 5));
  const [count, setCount] = useApp('count', 1);
  const [notify, setNotify] = useApp('notify', true);
  const [discount, setDiscount] = useApp('discount', 10);
  const [query, setQuery] = useState('');
  return (
    <ui.FluentProvider theme={ui.webLightTheme}>
      <div className="field">
        <ui.Field label="Город">
          <ui.Dropdown value={town} selectedOptions={[town]} onOptionSelect={(_, data) => setTown(data.optionValue)}>
            {optionsOf(manyTowns)}
          </ui.Dropdown>
        </ui.Field>
        <ui.Field label="Филиалы">
          <ui.Dropdown
            multiselect
            value={branches.join(', ')}
            selectedOptions={branches}
            onOptionSelect={(_, data) => setBranches(data.selectedOptions)}
          >
            {optionsOf(towns)}
          </ui.Dropdown>
        </ui.Field>
        <ui.Field label="Склад">
          <ui.Combobox
            onChange={({ target }) => setQuery(target.value)}
            onOptionSelect={(_, data) => setStore(data.optionValue)}
          >
            {optionsOf(manyTowns.filter((name) => name.includes(query)))}
          </ui.Combobox>
        </ui.Field>
        <ui.Field label="Доставка">
          <DatePicker value={date} onSelectDate={setDate} />
        </ui.Field>
        <ui.Field label="Количество">
          <ui.SpinButton value={count} onChange={(_, data) => setCount(data.value ?? Number(data.displayValue))} />
        </ui.Field>
        <ui.Switch label="Уведомления" checked={notify} onChange={(_, data) => setNotify(data.checked)} />
        <ui.Field label="Скидка">
          <ui.Slider value={discount} onChange={(_, data) => setDiscount(data.value)} />
        </ui.Field>
      </div>
    </ui.FluentProvider>
  );
});
