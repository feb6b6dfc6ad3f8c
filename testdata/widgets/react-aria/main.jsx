import { parseDate } from '@internationalized/date';
import {
  Button,
  Calendar,
  CalendarCell,
  CalendarGrid,
  ComboBox,
  DateInput,
  DatePicker,
  DateSegment,
  Dialog,
  Group,
  Heading,
  I18nProvider,
  Input,
  Label,
  ListBox,
  ListBoxItem,
  NumberField,
  Popover,
  Select,
  SelectValue,
  Slider,
  SliderThumb,
  SliderTrack,
  Switch,
} from 'react-aria-components';
import { manyTowns } from '../common/app';
import { bound, mount } from '../common/react';

const towns = (
  <Popover>
    <ListBox>
      {manyTowns.map((town) => (
        <ListBoxItem key={town} id={town}>
          {town}
        </ListBoxItem>
      ))}
    </ListBox>
  </Popover>
);
const thumbs = (
  <SliderTrack>{({ state }) => state.values.map((_, i) => <SliderThumb key={i} index={i} />)}</SliderTrack>
);

mount(() => {
  const notify = bound('notify', true);
  return (
    <I18nProvider locale="ru-RU">
      <Select {...bound('town', 'Омск')}>
        <Label>Город</Label>
        <Button>
          <SelectValue />
        </Button>
        {towns}
      </Select>
      <ComboBox {...bound('store', null)}>
        <Label>Склад</Label>
        <Input />
        <Button>▼</Button>
        {towns}
      </ComboBox>
      <DatePicker {...bound('date', parseDate('2026-03-05'))}>
        <Label>Доставка</Label>
        <Group>
          <DateInput>{(segment) => <DateSegment segment={segment} />}</DateInput>
          <Button>▼</Button>
        </Group>
        <Popover>
          <Dialog>
            <Calendar>
              <Button slot="previous">◀</Button>
              <Heading />
              <Button slot="next">▶</Button>
              <CalendarGrid>{(date) => <CalendarCell date={date} />}</CalendarGrid>
            </Calendar>
          </Dialog>
        </Popover>
      </DatePicker>
      <NumberField {...bound('count', 1)}>
        <Label>Количество</Label>
        <Input />
      </NumberField>
      <Switch isSelected={notify.value} onChange={notify.onChange}>
        Уведомления
      </Switch>
      <Slider {...bound('discount', 10)}>
        <Label>Скидка</Label>
        {thumbs}
      </Slider>
      <Slider maxValue={10000} step={100} {...bound('price', [1000, 2000])}>
        <Label>Цена</Label>
        {thumbs}
      </Slider>
    </I18nProvider>
  );
});
