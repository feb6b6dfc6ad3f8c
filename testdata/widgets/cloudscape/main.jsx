import { useState } from 'react';
import * as ui from '@cloudscape-design/components';
import '@cloudscape-design/global-styles/index.css';
import { options, search } from '../common/app';
import { mount, useApp } from '../common/react';

/** The props that tie a component's property to `app[key]`. */
function tied(key, property, initial) {
  const [value, setValue] = useApp(key, initial);
  return { [property]: value, onChange: ({ detail }) => setValue(detail[property]) };
}

mount(() => {
  const [found, setFound] = useState([]);
  return (
    <div className="field">
      <ui.FormField label="Город">
        <ui.Select options={options} {...tied('town', 'selectedOption', options[4])} />
      </ui.FormField>
      <ui.FormField label="Филиалы">
        <ui.Multiselect options={options} filteringType="auto" {...tied('branches', 'selectedOptions', [options[4]])} />
      </ui.FormField>
      <ui.FormField label="Склад">
        <ui.Select
          options={found.map((value) => ({ value }))}
          filteringType="manual"
          onLoadItems={({ detail }) => search(detail.filteringText).then(setFound)}
          {...tied('store', 'selectedOption', null)}
        />
      </ui.FormField>
      <ui.FormField label="Доставка">
        <ui.DatePicker placeholder="YYYY/MM/DD" {...tied('date', 'value', '2026-03-05')} />
      </ui.FormField>
      <ui.FormField label="Время">
        <ui.TimeInput format="hh:mm" {...tied('time', 'value', '10:00')} />
      </ui.FormField>
      <ui.Toggle {...tied('notify', 'checked', true)}>Уведомления</ui.Toggle>
      <ui.FormField label="Скидка">
        <ui.Slider min={0} max={100} {...tied('discount', 'value', 10)} />
      </ui.FormField>
    </div>
  );
});
