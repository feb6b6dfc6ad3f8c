import { ru } from 'date-fns/locale/ru';
import DatePicker from 'react-datepicker';
import 'react-datepicker/dist/react-datepicker.css';
import { mount, useApp } from '../common/react';

function Field({ id, label, ...picker }) {
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <DatePicker id={id} locale={ru} dateFormat="dd.MM.yyyy" {...picker} />
    </div>
  );
}

mount(() => {
  const [date, setDate] = useApp('date', new Date(2026, 2, 5));
  const [birth, setBirth] = useApp('birth', null);
  const [trip, setTrip] = useApp('trip', [new Date(2026, 2, 1), new Date(2026, 2, 3)]);
  return (
    <>
      <Field id="date" label="Доставка" selected={date} onChange={setDate} filterDate={(day) => day.getDay() !== 0} />
      <Field
        id="birth"
        label="Дата рождения"
        selected={birth}
        onChange={setBirth}
        showYearDropdown
        dropdownMode="select"
      />
      <Field
        id="trip"
        label="Поездка"
        selectsRange
        startDate={trip[0]}
        endDate={trip[1]}
        onChange={setTrip}
        monthsShown={2}
      />
    </>
  );
});
