import {
  Combobox,
  ComboboxInput,
  ComboboxOption,
  ComboboxOptions,
  Field,
  Label,
  Listbox,
  ListboxButton,
  ListboxOption,
  ListboxOptions,
  Switch,
} from '@headlessui/react';
import { useState } from 'react';
import { manyTowns, search, towns } from '../common/app';
import { bound, mount } from '../common/react';

function List({ label, items, ...list }) {
  return (
    <Field className="field">
      <Label>{label}</Label>
      <Listbox {...list}>
        <ListboxButton>{[list.value].flat().join(', ')}</ListboxButton>
        <ListboxOptions anchor="bottom start">
          {items.map((item) => (
            <ListboxOption key={item} value={item}>
              {item}
            </ListboxOption>
          ))}
        </ListboxOptions>
      </Listbox>
    </Field>
  );
}

mount(() => {
  const [[found, setFound], notify] = [useState([]), bound('notify', true)];
  return (
    <>
      <List label="Город" items={manyTowns} {...bound('town', 'Омск')} />
      <List label="Филиалы" items={towns} multiple {...bound('branches', ['Омск'])} />
      <Field className="field">
        <Label>Склад</Label>
        <Combobox {...bound('store', null)}>
          <ComboboxInput onChange={({ target }) => search(target.value).then(setFound)} />
          <ComboboxOptions anchor="bottom start">
            {found.map((town) => (
              <ComboboxOption key={town} value={town}>
                {town}
              </ComboboxOption>
            ))}
          </ComboboxOptions>
        </Combobox>
      </Field>
      <Field className="field">
        <Label>Уведомления</Label>
        <Switch checked={notify.value} onChange={notify.onChange} />
      </Field>
    </>
  );
});
