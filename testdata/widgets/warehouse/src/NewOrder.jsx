// MUI: a form in two tabs, with an input mask and a ProseMirror editor, confirmed in a dialog.
import {
  Alert,
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  FormLabel,
  ListItemText,
  MenuItem,
  Radio,
  RadioGroup,
  Slider,
  Stack,
  Switch,
  Tab,
  Tabs,
  TextField,
  Typography,
} from '@mui/material';
import { DatePicker } from '@mui/x-date-pickers';
import { useState } from 'react';
import { IMaskInput } from 'react-imask';
import { CITIES } from '../data.js';
import { ProseMirrorEditor } from './editors.jsx';
import { request, useCustomers } from './request.js';

const WAREHOUSES = ['Северный', 'Южный', 'Речной порт'];
const SERVICES = ['Упаковка', 'Страховка', 'Подъём на этаж', 'Сборка'];
const EMPTY = {
  customer: null,
  phone: '',
  city: null,
  warehouse: '',
  services: [],
  date: null,
  transport: 'Фургон',
  call: false,
  pallets: 1,
  comment: '',
};

function PhoneInput({ onChange, ref, ...rest }) {
  return (
    <IMaskInput
      {...rest}
      inputRef={ref}
      mask="+7 (000) 000-00-00"
      unmask
      onAccept={(value) => onChange({ target: { value } })}
    />
  );
}

export function NewOrder() {
  const [order, setOrder] = useState(EMPTY);
  const [tab, setTab] = useState(0);
  const [stage, setStage] = useState('editing');
  const [outcome, setOutcome] = useState();
  const set = (field, value) => setOrder((old) => ({ ...old, [field]: value }));

  async function send() {
    setStage('sending');
    try {
      const { id } = await request('POST', 'orders', { ...order, date: order.date?.format('YYYY-MM-DD') });
      setOutcome({ severity: 'success', children: `Заказ № ${id} создан` });
    } catch (error) {
      setOutcome({ severity: 'error', children: error.message });
    }
    setStage('editing');
  }

  return (
    <Stack spacing={2} sx={{ maxWidth: 520 }}>
      {outcome && <Alert {...outcome} />}
      <Tabs value={tab} onChange={(_, value) => setTab(value)}>
        <Tab label="Получатель" />
        <Tab label="Перевозка" />
      </Tabs>
      <div role="tabpanel" hidden={tab !== 0}>
        <Recipient order={order} set={set} />
      </div>
      <div role="tabpanel" hidden={tab !== 1}>
        <Carriage order={order} set={set} />
      </div>
      <Button variant="contained" disabled={!order.customer} onClick={() => setStage('confirming')}>
        Оформить
      </Button>
      <Dialog open={stage !== 'editing'} onClose={() => setStage('editing')}>
        <DialogTitle>Создать заказ?</DialogTitle>
        <DialogContent>
          {order.customer}, паллет: {order.pallets}
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setStage('editing')}>Вернуться</Button>
          <Button loading={stage === 'sending'} onClick={send}>
            Создать
          </Button>
        </DialogActions>
      </Dialog>
    </Stack>
  );
}

function Recipient({ order, set }) {
  const [typed, setTyped] = useState('');
  const { names, loading } = useCustomers(typed);
  const words = {
    loadingText: 'Загрузка…',
    noOptionsText: 'Ничего не найдено',
    openText: 'Открыть',
    closeText: 'Закрыть',
    clearText: 'Очистить',
  };
  return (
    <Stack spacing={2}>
      <Autocomplete
        {...words}
        options={names}
        loading={loading}
        filterOptions={(all) => all}
        value={order.customer}
        onChange={(_, value) => set('customer', value)}
        onInputChange={(_, text) => setTyped(text)}
        renderInput={(params) => <TextField {...params} required label="Клиент" />}
      />
      <Autocomplete
        {...words}
        options={CITIES}
        value={order.city}
        onChange={(_, value) => set('city', value)}
        renderInput={(params) => <TextField {...params} label="Город" />}
      />
      <TextField
        label="Телефон"
        value={order.phone}
        onChange={(event) => set('phone', event.target.value)}
        slotProps={{ input: { inputComponent: PhoneInput } }}
      />
      <FormControlLabel
        label="Позвонить за час"
        control={<Switch checked={order.call} onChange={(_, on) => set('call', on)} />}
      />
      <div>
        <Typography gutterBottom>Комментарий водителю</Typography>
        <ProseMirrorEditor onChange={(text) => set('comment', text)} />
      </div>
    </Stack>
  );
}

function Carriage({ order, set }) {
  return (
    <Stack spacing={2}>
      <TextField
        select
        label="Склад"
        value={order.warehouse}
        onChange={(event) => set('warehouse', event.target.value)}
      >
        {WAREHOUSES.map((name) => (
          <MenuItem key={name} value={name}>
            {name}
          </MenuItem>
        ))}
      </TextField>
      <TextField
        select
        label="Услуги"
        value={order.services}
        onChange={(event) => set('services', event.target.value)}
        slotProps={{ select: { multiple: true, renderValue: (names) => names.join(', ') } }}
      >
        {SERVICES.map((name) => (
          <MenuItem key={name} value={name}>
            <Checkbox checked={order.services.includes(name)} />
            <ListItemText primary={name} />
          </MenuItem>
        ))}
      </TextField>
      <DatePicker label="Дата доставки" value={order.date} onChange={(date) => set('date', date)} />
      <FormLabel id="transport">Транспорт</FormLabel>
      <RadioGroup
        row
        aria-labelledby="transport"
        value={order.transport}
        onChange={(_, value) => set('transport', value)}
      >
        {['Фургон', 'Рефрижератор', 'Самовывоз'].map((name) => (
          <FormControlLabel key={name} value={name} label={name} control={<Radio />} />
        ))}
      </RadioGroup>
      <Typography id="pallets">Число паллет</Typography>
      <Slider
        aria-labelledby="pallets"
        min={1}
        max={12}
        marks
        valueLabelDisplay="auto"
        value={order.pallets}
        onChange={(_, value) => set('pallets', value)}
      />
    </Stack>
  );
}
