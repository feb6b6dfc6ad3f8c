import {
  AdaptivityProvider,
  AppRoot,
  ChipsInput,
  ChipsSelect,
  ConfigProvider,
  CustomSelect,
  DateInput,
  DateRangeInput,
  FormItem,
  SimpleCell,
  Slider,
  Switch,
} from '@vkontakte/vkui';
import '@vkontakte/vkui/dist/vkui.css';
import { options } from '../common/app';
import { bound, mount } from '../common/react';

const Field = ({ id, top, as: Control, ...props }) => (
  <FormItem top={top} htmlFor={id}>
    <Control id={id} {...props} />
  </FormItem>
);

mount(() => {
  const [town, notify] = [bound('town', 'Омск'), bound('notify', true)];
  return (
    <ConfigProvider>
      <AdaptivityProvider>
        <AppRoot mode="embedded">
          <div className="field">
            <Field
              id="town"
              top="Город"
              as={CustomSelect}
              options={options}
              value={town.value}
              onChange={(_, value) => town.onChange(value)}
            />
            <Field
              id="branches"
              top="Филиалы"
              as={ChipsSelect}
              options={options}
              {...bound('branches', [options[4]])}
            />
            <Field id="tags" top="Метки" as={ChipsInput} {...bound('tags', [{ value: 'старое', label: 'старое' }])} />
            <Field
              id="date"
              top="Доставка"
              aria-label="Доставка"
              as={DateInput}
              {...bound('date', new Date(2026, 2, 5))}
            />
            <Field
              id="trip"
              top="Поездка"
              aria-label="Поездка"
              as={DateRangeInput}
              {...bound('trip', [new Date(2026, 2, 1), new Date(2026, 2, 3)])}
            />
            <SimpleCell
              Component="label"
              after={<Switch checked={notify.value} onChange={({ target }) => notify.onChange(target.checked)} />}
            >
              Уведомления
            </SimpleCell>
            <Field id="discount" top="Скидка" as={Slider} step={1} {...bound('discount', 10)} />
            <Field
              id="price"
              top="Цена"
              as={Slider}
              multiple
              max={10000}
              step={100}
              {...bound('price', [1000, 2000])}
            />
          </div>
        </AppRoot>
      </AdaptivityProvider>
    </ConfigProvider>
  );
});
