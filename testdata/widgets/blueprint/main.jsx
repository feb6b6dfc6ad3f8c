import { Button, FormGroup, MenuItem, NumericInput, RangeSlider, Slider, Switch, TagInput } from '@blueprintjs/core';
import '@blueprintjs/core/lib/css/blueprint.css';
import { MultiSelect, Select, Suggest } from '@blueprintjs/select';
import '@blueprintjs/select/lib/css/blueprint-select.css';
import { manyTowns } from '../common/app';
import { bound, mount, useApp } from '../common/react';

const list = (chosen) => ({
  items: manyTowns,
  itemPredicate: (words, town) => town.toLowerCase().includes(words.toLowerCase()),
  itemRenderer: (town, { handleClick, modifiers }) => (
    <MenuItem
      key={town}
      text={town}
      roleStructure="listoption"
      active={modifiers.active}
      selected={chosen.includes(town)}
      onClick={handleClick}
    />
  ),
});

mount(() => {
  const [[town, setTown], [store, setStore], [branches, setBranches]] = [
    useApp('town', 'Омск'),
    useApp('store', null),
    useApp('branches', ['Омск']),
  ];
  const [[tags, setTags], [notify, setNotify], [, setCount]] = [
    useApp('tags', ['старое']),
    useApp('notify', true),
    useApp('count', 1),
  ];
  const toggle = (one) =>
    setBranches(branches.includes(one) ? branches.filter((other) => other !== one) : [...branches, one]);
  return (
    <div className="field">
      <FormGroup label="Город" labelFor="town">
        <Select {...list([town])} onItemSelect={setTown}>
          <Button id="town" text={town} endIcon="caret-down" />
        </Select>
      </FormGroup>
      <FormGroup label="Филиалы" labelFor="branches">
        <MultiSelect
          {...list(branches)}
          selectedItems={branches}
          tagRenderer={String}
          onItemSelect={toggle}
          onRemove={toggle}
          resetOnSelect
          tagInputProps={{ inputProps: { id: 'branches' } }}
        />
      </FormGroup>
      <FormGroup label="Склад" labelFor="store">
        <Suggest {...list([store])} inputValueRenderer={String} onItemSelect={setStore} inputProps={{ id: 'store' }} />
      </FormGroup>
      <FormGroup label="Метки" labelFor="tags">
        <TagInput values={tags} onChange={setTags} inputProps={{ id: 'tags' }} />
      </FormGroup>
      <FormGroup label="Количество" labelFor="count">
        <NumericInput id="count" defaultValue={1} onValueChange={setCount} />
      </FormGroup>
      <Switch label="Уведомления" checked={notify} onChange={({ target }) => setNotify(target.checked)} />
      <FormGroup label="Скидка">
        <Slider max={100} labelStepSize={50} {...bound('discount', 10)} />
      </FormGroup>
      <FormGroup label="Цена">
        <RangeSlider max={10000} stepSize={100} labelStepSize={5000} {...bound('price', [1000, 2000])} />
      </FormGroup>
    </div>
  );
});
