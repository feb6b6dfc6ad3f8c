import SlimSelect from 'slim-select';
import 'slim-select/styles';
import { app, manyTowns, search } from '../common/app';

const data = () => manyTowns.map((text) => ({ text, selected: text === 'Омск' }));
const remote = { search: (words) => search(words).then((found) => found.map((text) => ({ text }))) };

const town = new SlimSelect({ select: '#town', data: data() });
const branches = new SlimSelect({ select: '#branches', data: data() });
const store = new SlimSelect({ select: '#store', events: remote });

Object.defineProperties(app, {
  town: { get: () => town.getSelected()[0] },
  store: { get: () => store.getSelected()[0] },
  branches: { get: () => branches.getSelected() },
});
