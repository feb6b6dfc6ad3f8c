import { Form } from '@douyinfe/semi-ui-19/lib/es/form';
import '@douyinfe/semi-ui-19/lib/es/_base/base.css';
import { app, options, regions } from '../common/app';
import { mount } from '../common/react';

const initial = {
  town: 'Омск',
  branches: ['Омск'],
  tags: ['старое'],
  date: new Date(2026, 2, 5),
  notify: true,
  discount: 10,
};
Object.assign(app, initial);

mount(() => (
  <Form className="field" initValues={initial} onValueChange={(values) => Object.assign(app, values)}>
    <Form.Select field="town" label="Город" optionList={options} />
    <Form.Select field="branches" label="Филиалы" optionList={options} multiple filter />
    <Form.Cascader field="region" label="Регион" treeData={regions} />
    <Form.TagInput field="tags" label="Метки" />
    <Form.DatePicker field="date" label="Доставка" />
    <Form.Switch field="notify" label="Уведомления" />
    <Form.Slider field="discount" label="Скидка" />
  </Form>
));
