import Inputmask from 'inputmask';
import { app, byId } from '../common/app';

const masks = {
  phone: { mask: '+7 (999) 999-99-99' },
  birth: { alias: 'datetime', inputFormat: 'dd.mm.yyyy', placeholder: 'дд.мм.гггг' },
  sum: { alias: 'currency', groupSeparator: ' ', radixPoint: ',', suffix: ' ₽' },
  plate: { mask: 'A 999 AA 99[9]' },
};

for (const [key, mask] of Object.entries(masks)) {
  Inputmask(mask).mask(byId(key));
  Object.defineProperty(app, key, { get: () => byId(key).inputmask.unmaskedvalue() });
}
