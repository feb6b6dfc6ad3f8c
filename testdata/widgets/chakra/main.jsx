import * as ui from '@chakra-ui/react';
import { app, options } from '../common/app';
import { mount } from '../common/react';

const { Combobox, NumberInput, Select, Slider, Switch, TagsInput } = ui;
const collection = ui.createListCollection({ items: options });
const tell = (key) => (details) => (app[key] = details.value ?? details.checked);

Object.assign(app, { town: ['Омск'], notify: true });

const Towns = ({ label, ...props }) => (
  <Select.Root collection={collection} defaultValue={['Омск']} {...props}>
    <Select.HiddenSelect />
    <Select.Label>{label}</Select.Label>
    <Select.Control>
      <Select.Trigger>
        <Select.ValueText />
      </Select.Trigger>
    </Select.Control>
    <ui.Portal>
      <Select.Positioner>
        <Select.Content>
          {options.map((item) => (
            <Select.Item item={item} key={item.value}>
              {item.label}
              <Select.ItemIndicator />
            </Select.Item>
          ))}
        </Select.Content>
      </Select.Positioner>
    </ui.Portal>
  </Select.Root>
);

function Store() {
  const found = ui.useListCollection({ initialItems: options, filter: (name, words) => name.includes(words) });
  return (
    <Combobox.Root
      collection={found.collection}
      onInputValueChange={({ inputValue }) => found.filter(inputValue)}
      onValueChange={tell('store')}
    >
      <Combobox.Label>Склад</Combobox.Label>
      <Combobox.Control>
        <Combobox.Input />
      </Combobox.Control>
      <Combobox.Positioner>
        <Combobox.Content>
          {found.collection.items.map((item) => (
            <Combobox.Item item={item} key={item.value}>
              {item.label}
            </Combobox.Item>
          ))}
        </Combobox.Content>
      </Combobox.Positioner>
    </Combobox.Root>
  );
}

mount(() => (
  <ui.ChakraProvider value={ui.defaultSystem}>
    <ui.Stack className="field">
      <Towns label="Город" onValueChange={tell('town')} />
      <Towns label="Филиалы" multiple onValueChange={tell('branches')} />
      <Store />
      <TagsInput.Root defaultValue={['старое']} onValueChange={tell('tags')}>
        <TagsInput.Label>Метки</TagsInput.Label>
        <TagsInput.Control>
          <TagsInput.Items />
          <TagsInput.Input />
        </TagsInput.Control>
      </TagsInput.Root>
      <NumberInput.Root defaultValue="1" onValueChange={tell('count')}>
        <NumberInput.Label>Количество</NumberInput.Label>
        <NumberInput.Input />
      </NumberInput.Root>
      <Switch.Root defaultChecked onCheckedChange={tell('notify')}>
        <Switch.HiddenInput />
        <Switch.Control />
        <Switch.Label>Уведомления</Switch.Label>
      </Switch.Root>
      <Slider.Root defaultValue={[10]} onValueChangeEnd={tell('discount')}>
        <Slider.Label>Скидка</Slider.Label>
        <Slider.Control>
          <Slider.Track />
          <Slider.Thumbs />
        </Slider.Control>
      </Slider.Root>
    </ui.Stack>
  </ui.ChakraProvider>
));
