import {
  Autocomplete,
  MantineProvider,
  MultiSelect,
  NumberInput,
  RangeSlider,
  Select,
  Slider,
  Stack,
  Switch,
  TagsInput,
} from '@mantine/core';
import '@mantine/core/styles.css';
import { DateInput, DatePickerInput, DatesProvider } from '@mantine/dates';
import '@mantine/dates/styles.css';
import 'dayjs/locale/ru';
import { manyTowns, towns } from '../common/app';
import { bound, mount } from '../common/react';

mount(() => {
  const notify = bound('notify', true);
  return (
    <MantineProvider>
      <DatesProvider settings={{ locale: 'ru' }}>
        <Stack w={500}>
          <Select label="Город" data={manyTowns} {...bound('town', 'Омск')} />
          <MultiSelect label="Филиалы" data={towns} searchable {...bound('branches', ['Омск'])} />
          <Autocomplete label="Склад" data={manyTowns} {...bound('store', '')} />
          <TagsInput label="Метки" {...bound('tags', ['старое'])} />
          <DatePickerInput label="Доставка" {...bound('date', '2026-03-05')} />
          <DateInput label="Дата рождения" valueFormat="DD.MM.YYYY" {...bound('birth', null)} />
          <DatePickerInput label="Поездка" type="range" {...bound('trip', ['2026-03-01', '2026-03-03'])} />
          <NumberInput label="Количество" thousandSeparator=" " {...bound('count', 1)} />
          <Switch
            label="Уведомления"
            checked={notify.value}
            onChange={({ target }) => notify.onChange(target.checked)}
          />
          <Slider thumbLabel="Скидка" {...bound('discount', 10)} />
          <RangeSlider
            max={10000}
            step={100}
            thumbFromLabel="Цена от"
            thumbToLabel="Цена до"
            {...bound('price', [1000, 2000])}
          />
        </Stack>
      </DatesProvider>
    </MantineProvider>
  );
});
