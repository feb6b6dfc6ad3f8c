import { Combobox } from '@consta/uikit/Combobox';
import { DatePicker } from '@consta/uikit/DatePicker';
import { Select } from '@consta/uikit/Select';
import { Slider } from '@consta/uikit/Slider';
import { Switch } from '@consta/uikit/Switch';
import { Theme, presetGpnDefault } from '@consta/uikit/Theme';
import { manyTowns } from '../common/app';
import { bound, mount } from '../common/react';

const list = { items: manyTowns, getItemKey: String, getItemLabel: String };

mount(() => {
  const notify = bound('notify', true);
  return (
    <Theme preset={presetGpnDefault} className="field">
      <Select label="Город" {...list} {...bound('town', 'Омск')} />
      <Combobox label="Филиалы" multiple {...list} {...bound('branches', ['Омск'])} />
      <DatePicker label="Доставка" {...bound('date', new Date(2026, 2, 5))} />
      <DatePicker label="Поездка" type="date-range" {...bound('trip', [new Date(2026, 2, 1), new Date(2026, 2, 3)])} />
      <Switch label="Уведомления" checked={notify.value} onChange={({ target }) => notify.onChange(target.checked)} />
      <Slider label="Скидка" {...bound('discount', 10)} />
    </Theme>
  );
});
