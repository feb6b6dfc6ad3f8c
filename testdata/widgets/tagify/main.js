import Tagify from '@yaireo/tagify';
import '@yaireo/tagify/dist/tagify.css';
import { app, byId, towns } from '../common/app';

const settings = { tags: {}, branches: { whitelist: towns, enforceWhitelist: true, dropdown: { enabled: 0 } } };

for (const key of ['tags', 'branches']) {
  const tagify = new Tagify(byId(key), settings[key]);
  Object.defineProperty(app, key, { get: () => tagify.value.map(({ value }) => value) });
}
