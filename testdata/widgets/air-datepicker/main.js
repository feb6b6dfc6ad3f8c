import AirDatepicker from 'air-datepicker';
import 'air-datepicker/air-datepicker.css';
import { app } from '../common/app';

const march = (day) => new Date(2026, 2, day);
const date = new AirDatepicker('#date', {
  selectedDates: [march(5)],
  onRenderCell: ({ date }) => ({ disabled: date.getDay() === 0 }),
});
const birth = new AirDatepicker('#birth', { autoClose: true });
const trip = new AirDatepicker('#trip', {
  range: true,
  selectedDates: [march(1), march(3)],
  multipleDatesSeparator: ' - ',
  buttons: ['clear'],
});

Object.defineProperties(app, {
  date: { get: () => date.selectedDates[0] },
  birth: { get: () => birth.selectedDates[0] },
  trip: { get: () => trip.selectedDates },
});
