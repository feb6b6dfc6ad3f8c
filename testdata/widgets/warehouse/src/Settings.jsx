// Shoelace: Lit components, whose real controls are inside shadow roots.
import '@shoelace-style/shoelace/dist/components/alert/alert.js';
import '@shoelace-style/shoelace/dist/components/button/button.js';
import '@shoelace-style/shoelace/dist/components/checkbox/checkbox.js';
import '@shoelace-style/shoelace/dist/components/details/details.js';
import '@shoelace-style/shoelace/dist/components/dialog/dialog.js';
import '@shoelace-style/shoelace/dist/components/input/input.js';
import '@shoelace-style/shoelace/dist/components/option/option.js';
import '@shoelace-style/shoelace/dist/components/radio-group/radio-group.js';
import '@shoelace-style/shoelace/dist/components/radio/radio.js';
import '@shoelace-style/shoelace/dist/components/range/range.js';
import '@shoelace-style/shoelace/dist/components/select/select.js';
import '@shoelace-style/shoelace/dist/components/switch/switch.js';
import '@shoelace-style/shoelace/dist/components/textarea/textarea.js';
import '@shoelace-style/shoelace/dist/translations/ru.js';
import { serialize } from '@shoelace-style/shoelace/dist/utilities/form.js';
import { useRef, useState } from 'react';
import { request } from './request.js';

const ZONES = { msk: 'Москва (UTC+3)', ekb: 'Екатеринбург (UTC+5)', nsk: 'Новосибирск (UTC+7)' };
const CHANNELS = { mail: 'Почта', sms: 'СМС', push: 'Пуш-уведомления' };
const options = (labels) =>
  Object.entries(labels).map(([value, label]) => (
    <sl-option key={value} value={value}>
      {label}
    </sl-option>
  ));

export function Settings() {
  const form = useRef(null);
  const dialog = useRef(null);
  const [saved, setSaved] = useState(false);

  function confirm(event) {
    event.preventDefault();
    dialog.current.show();
  }

  async function save() {
    await request('PUT', 'settings', serialize(form.current));
    await dialog.current.hide();
    setSaved(true);
  }

  return (
    <>
      <form ref={form} className="settings" onSubmit={confirm}>
        <sl-alert variant="success" open={saved}>
          Настройки сохранены
        </sl-alert>
        <sl-input name="title" label="Название склада" value="Северный склад" required clearable />
        <sl-select name="zone" label="Часовой пояс" value="msk">
          {options(ZONES)}
        </sl-select>
        <sl-select name="channels" label="Каналы уведомлений" value="mail" multiple>
          {options(CHANNELS)}
        </sl-select>
        <sl-input name="stocktaking" type="date" label="Следующая инвентаризация" />
        <sl-switch name="weekends">Работаем в выходные</sl-switch>
        <sl-checkbox name="digest" checked>
          Присылать сводку
        </sl-checkbox>
        <sl-radio-group name="units" label="Единицы веса" value="kg">
          <sl-radio value="kg">Килограммы</sl-radio>
          <sl-radio value="t">Тонны</sl-radio>
        </sl-radio-group>
        <sl-range name="reserve" label="Резерв, дней" min="1" max="14" value={3} />
        <sl-details summary="Дополнительно">
          <sl-textarea name="signature" label="Подпись в письмах" />
          <sl-input name="key" type="password" label="Ключ службы доставки" value="sklad-7Hq2-x9Lm" />
        </sl-details>
        <sl-button type="submit" variant="primary">
          Сохранить
        </sl-button>
      </form>
      <sl-dialog ref={dialog} label="Применить настройки?">
        Они подействуют для всех сотрудников.
        <sl-button slot="footer" variant="primary" onClick={save}>
          Применить
        </sl-button>
      </sl-dialog>
    </>
  );
}
