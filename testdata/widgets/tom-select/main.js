import TomSelect from 'tom-select';
import 'tom-select/dist/css/tom-select.default.css';
import { app, options, search } from '../common/app';

const towns = { options, items: ['Омск'], labelField: 'label', searchField: 'label', maxOptions: null };
const load = (words, done) => search(words).then((found) => done(found.map((text) => ({ value: text, text }))));

const town = new TomSelect('#town', towns);
const branches = new TomSelect('#branches', { ...towns, plugins: ['remove_button'] });
const store = new TomSelect('#store', { load });
const tags = new TomSelect('#tags', { create: true, persist: false });

Object.defineProperties(app, {
  town: { get: () => town.getValue() },
  store: { get: () => store.getValue() },
  branches: { get: () => branches.items },
  tags: { get: () => tags.items },
});
