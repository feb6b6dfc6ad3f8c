import {
  Cascader,
  CheckPicker,
  CustomProvider,
  DatePicker,
  DateRangePicker,
  Form,
  NumberInput,
  RangeSlider,
  SelectPicker,
  Slider,
  TagInput,
  Toggle,
} from 'rsuite';
import 'rsuite/dist/rsuite.min.css';
import { ruRU } from 'rsuite/locales';
import { options, regions } from '../common/app';
import { bound, mount } from '../common/react';

function Field({ name, label, as, initial, ...props }) {
  return (
    <Form.Group controlId={name}>
      <Form.Label>{label}</Form.Label>
      <Form.Control name={name} accepter={as} style={{ width: 400 }} {...props} {...bound(name, initial)} />
    </Form.Group>
  );
}

mount(() => {
  const notify = bound('notify', true);
  return (
    <CustomProvider locale={ruRU}>
      <Form>
        <Field name="town" label="Город" as={SelectPicker} data={options} initial="Омск" />
        <Field name="branches" label="Филиалы" as={CheckPicker} data={options} initial={['Омск']} />
        <Field name="region" label="Регион" as={Cascader} data={regions} initial={null} />
        <Field name="tags" label="Метки" as={TagInput} initial={['старое']} />
        <Field name="date" label="Доставка" as={DatePicker} initial={new Date(2026, 2, 5)} />
        <Field
          name="trip"
          label="Поездка"
          as={DateRangePicker}
          initial={[new Date(2026, 2, 1), new Date(2026, 2, 3)]}
        />
        <Field name="count" label="Количество" as={NumberInput} initial={1} />
        <Field name="discount" label="Скидка" as={Slider} initial={10} />
        <Field name="price" label="Цена" as={RangeSlider} max={10000} step={100} initial={[1000, 2000]} />
        <Toggle checked={notify.value} onChange={notify.onChange}>
          Уведомления
        </Toggle>
      </Form>
    </CustomProvider>
  );
});
