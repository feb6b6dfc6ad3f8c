import { LocalizationProvider } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { ruRU } from '@mui/x-date-pickers/locales';
import { App, ConfigProvider, Layout, Menu } from 'antd';
import ru from 'antd/es/locale/ru_RU';
import dayjs from 'dayjs';
import 'dayjs/locale/ru';
import { useSyncExternalStore } from 'react';
import { createRoot } from 'react-dom/client';
import { NewOrder } from './NewOrder.jsx';
import { Orders } from './Orders.jsx';
import { Settings } from './Settings.jsx';
import './main.css';

dayjs.locale('ru');

const SECTIONS = {
  '#/orders': { label: 'Заказы', Page: Orders },
  '#/new': { label: 'Новый заказ', Page: NewOrder },
  '#/settings': { label: 'Настройки', Page: Settings },
};

function onHashChange(changed) {
  addEventListener('hashchange', changed);
  return () => removeEventListener('hashchange', changed);
}

function Office() {
  const hash = useSyncExternalStore(onHashChange, () => (location.hash in SECTIONS ? location.hash : '#/orders'));
  const { label, Page } = SECTIONS[hash];
  const items = Object.entries(SECTIONS).map(([key, section]) => ({ key, label: section.label }));
  return (
    <Layout>
      <Layout.Header className="header">
        <strong>Северный склад</strong>
        <Menu
          theme="dark"
          mode="horizontal"
          items={items}
          selectedKeys={[hash]}
          onClick={({ key }) => (location.hash = key)}
        />
      </Layout.Header>
      <Layout.Content className="content">
        <h1>{label}</h1>
        <Page />
      </Layout.Content>
    </Layout>
  );
}

createRoot(document.getElementById('root')).render(
  <ConfigProvider locale={ru}>
    <LocalizationProvider
      dateAdapter={AdapterDayjs}
      adapterLocale="ru"
      localeText={ruRU.components.MuiLocalizationProvider.defaultProps.localeText}
    >
      <App>
        <Office />
      </App>
    </LocalizationProvider>
  </ConfigProvider>,
);
