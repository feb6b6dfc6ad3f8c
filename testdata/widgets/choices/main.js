import Choices from 'choices.js';
import 'choices.js/public/assets/styles/choices.css';
import { app, options } from '../common/app';

const choices = () => options.map((option) => ({ ...option, selected: option.value === 'Омск' }));
const lists = {
  town: new Choices('#town', { choices: choices(), shouldSort: false }),
  branches: new Choices('#branches', { choices: choices(), removeItemButton: true }),
  tags: new Choices('#tags', { removeItemButton: true }),
};

for (const [key, list] of Object.entries(lists)) Object.defineProperty(app, key, { get: () => list.getValue(true) });
