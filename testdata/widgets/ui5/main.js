import '@ui5/webcomponents/dist/ComboBox.js';
import '@ui5/webcomponents/dist/DatePicker.js';
import '@ui5/webcomponents/dist/Label.js';
import '@ui5/webcomponents/dist/MultiComboBox.js';
import '@ui5/webcomponents/dist/Option.js';
import '@ui5/webcomponents/dist/Select.js';
import '@ui5/webcomponents/dist/Slider.js';
import '@ui5/webcomponents/dist/StepInput.js';
import '@ui5/webcomponents/dist/Switch.js';
import { registerLocaleDataLoader } from '@ui5/webcomponents-base/dist/asset-registries/LocaleData.js';
import english from '@ui5/webcomponents-localization/dist/generated/assets/cldr/en.json';
import { app, byId, manyTowns, towns } from '../common/app';

registerLocaleDataLoader('en', async () => english); // or it would be fetched

const someTowns = [...towns, ...manyTowns.slice(-20)]; // each item is a component, and slow to make
const items = (draw) => someTowns.map((town) => draw(town, town === 'Омск' ? 'selected' : '')).join('');

function add(key, label, tag, attributes, content = '', read = (field) => field.value) {
  byId('root').insertAdjacentHTML(
    'beforeend',
    `<div class="field"><ui5-label for="${key}">${label}</ui5-label>
    <ui5-${tag} id="${key}" ${attributes}>${content}</ui5-${tag}></div>`,
  );
  const report = () => (app[key] = read(byId(key)));
  for (const event of ['change', 'selection-change']) byId(key).addEventListener(event, report);
}

add(
  'town',
  'Город',
  'select',
  '',
  items((town, selected) => `<ui5-option ${selected}>${town}</ui5-option>`),
  (list) => list.selectedOption.textContent,
);
add(
  'branches',
  'Филиалы',
  'multi-combobox',
  '',
  items((town, selected) => `<ui5-mcb-item text="${town}" ${selected}></ui5-mcb-item>`),
  (list) => list.items.filter((item) => item.selected).map((item) => item.text),
);
add(
  'store',
  'Склад',
  'combobox',
  '',
  items((town) => `<ui5-cb-item text="${town}"></ui5-cb-item>`),
);
add('date', 'Доставка', 'date-picker', 'value="2026-03-05" format-pattern="yyyy-MM-dd"');
add('count', 'Количество', 'step-input', 'value="1"');
add('notify', 'Уведомления', 'switch', 'checked', '', (field) => field.checked);
add('discount', 'Скидка', 'slider', 'value="10"');
