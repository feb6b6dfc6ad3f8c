// Ant Design: filters over a virtual table, and a modal for one order.
import {
  App,
  AutoComplete,
  Button,
  Checkbox,
  DatePicker,
  Form,
  InputNumber,
  Modal,
  Popconfirm,
  Select,
  Slider,
  Switch,
  Table,
  Tabs,
  Tag,
} from 'antd';
import dayjs from 'dayjs';
import { useEffect, useState } from 'react';
import { CITIES, STATUSES } from '../data.js';
import { QuillEditor } from './editors.jsx';
import { request, useCustomers } from './request.js';

const DATE = 'DD.MM.YYYY';
const options = (values) => values.map((value) => ({ value, label: value }));

export function Orders() {
  const { message } = App.useApp();
  const [query, setQuery] = useState('');
  const [orders, setOrders] = useState();
  const [opened, setOpened] = useState();

  useEffect(() => {
    let current = true;
    setOrders(undefined);
    request('GET', `orders?${query}`).then((found) => current && setOrders(found));
    return () => (current = false);
  }, [query]);

  async function change(id, fields, done) {
    await request('PATCH', `orders/${id}`, fields);
    setOrders((all) => all.map((order) => (order.id === id ? { ...order, ...fields } : order)));
    setOpened(undefined);
    message.success(`Заказ № ${id} ${done}`);
  }

  const actions = (order) => (
    <>
      <Button type="link" onClick={() => setOpened(order)}>
        Изменить
      </Button>
      <Popconfirm
        title={`Отменить заказ № ${order.id}?`}
        okText="Да"
        cancelText="Нет"
        onConfirm={() => change(order.id, { status: 'Отменён' }, 'отменён')}
      >
        <Button type="link" danger>
          Отменить
        </Button>
      </Popconfirm>
    </>
  );
  const columns = [
    { title: 'Номер', dataIndex: 'id', width: 100, render: (id) => `№ ${id}` },
    { title: 'Клиент', dataIndex: 'customer', width: 220 },
    { title: 'Город', dataIndex: 'city', width: 170 },
    { title: 'Отгрузка', dataIndex: 'date', width: 120, render: (date) => dayjs(date).format(DATE) },
    { title: 'Статус', dataIndex: 'status', width: 130, render: (status) => <Tag>{status}</Tag> },
    {
      title: 'Сумма',
      dataIndex: 'total',
      width: 120,
      sorter: (a, b) => a.total - b.total,
      render: (total) => `${total.toLocaleString('ru')} ₽`,
    },
    { key: 'actions', width: 240, render: actions },
  ];

  return (
    <>
      <Filters onSearch={setQuery} />
      {orders && <p>Найдено заказов: {orders.length}</p>}
      <Table
        virtual
        rowKey="id"
        size="small"
        columns={columns}
        dataSource={orders}
        loading={!orders}
        pagination={false}
        scroll={{ x: 1100, y: 420 }}
      />
      {opened && (
        <OrderModal
          order={opened}
          onSave={(fields) => change(opened.id, fields, 'сохранён')}
          onClose={() => setOpened(undefined)}
        />
      )}
    </>
  );
}

function Filters({ onSearch }) {
  const [typed, setTyped] = useState('');
  const { names } = useCustomers(typed);

  function search({ status, cities = [], customer, date }) {
    const pairs = [
      ['status', status],
      ['customer', customer],
      ['date', date?.format('YYYY-MM-DD')],
      ...cities.map((city) => ['city', city]),
    ];
    onSearch(new URLSearchParams(pairs.filter(([, value]) => value)).toString());
  }

  return (
    <Form name="filters" layout="inline" className="filters" onFinish={search}>
      <Form.Item name="status" label="Статус">
        <Select allowClear placeholder="Любой" options={options(STATUSES)} style={{ width: 150 }} />
      </Form.Item>
      <Form.Item name="cities" label="Города">
        <Select mode="multiple" placeholder="Все" options={options(CITIES)} style={{ width: 280 }} />
      </Form.Item>
      <Form.Item name="customer" label="Клиент">
        <AutoComplete options={options(names)} showSearch={{ onSearch: setTyped }} style={{ width: 220 }} />
      </Form.Item>
      <Form.Item name="date" label="День отгрузки">
        <DatePicker format={DATE} />
      </Form.Item>
      <Button type="primary" htmlType="submit">
        Найти
      </Button>
    </Form>
  );
}

function OrderModal({ order, onSave, onClose }) {
  const [form] = Form.useForm();
  const [saving, setSaving] = useState(false);
  const initial = {
    status: order.status,
    city: order.city,
    date: dayjs(order.date),
    boxes: 1,
    urgent: false,
    fragile: false,
    discount: 0,
    note: 'Без замечаний',
  };

  function save(fields) {
    setSaving(true);
    onSave({ ...fields, date: fields.date.format('YYYY-MM-DD') });
  }

  const delivery = (
    <>
      <Form.Item name="status" label="Новый статус">
        <Select options={options(STATUSES)} />
      </Form.Item>
      <Form.Item name="city" label="Город доставки">
        <Select options={options(CITIES)} />
      </Form.Item>
      <Form.Item name="date" label="Дата отгрузки" rules={[{ required: true }]}>
        <DatePicker format={DATE} />
      </Form.Item>
      <Form.Item name="boxes" label="Число мест">
        <InputNumber min={1} max={20} />
      </Form.Item>
      <Form.Item name="urgent" label="Срочно">
        <Switch />
      </Form.Item>
      <Form.Item name="fragile" valuePropName="checked">
        <Checkbox>Хрупкий груз</Checkbox>
      </Form.Item>
    </>
  );
  const terms = (
    <>
      <Form.Item name="discount" label="Скидка, %">
        <Slider max={30} step={5} />
      </Form.Item>
      <Form.Item name="note" label="Заметка для склада">
        <QuillEditor />
      </Form.Item>
    </>
  );
  return (
    <Modal
      open
      title={`Заказ № ${order.id}`}
      okText="Сохранить"
      confirmLoading={saving}
      onOk={form.submit}
      onCancel={onClose}
    >
      <Form name="order" form={form} labelCol={{ span: 8 }} initialValues={initial} onFinish={save}>
        <Tabs
          items={[
            { key: 'delivery', label: 'Доставка', children: delivery },
            { key: 'terms', label: 'Условия', children: terms, forceRender: true },
          ]}
        />
      </Form>
    </Modal>
  );
}
