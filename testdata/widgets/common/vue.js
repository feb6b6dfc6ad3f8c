import { createApp, reactive } from 'vue';
import { manyTowns, options, towns } from './app';

/** Mounts a template whose state is also `app`. */
export function mount(plugins, state, template, components = {}) {
  const data = (window.app = reactive({ towns, manyTowns, options, ...state }));
  plugins
    .reduce((vue, plugin) => vue.use(...[plugin].flat()), createApp({ data: () => data, template, components }))
    .mount('#root');
}
