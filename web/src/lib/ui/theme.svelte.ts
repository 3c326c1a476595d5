import { MediaQuery } from 'svelte/reactivity';

const root = document.documentElement;
const prefersDark = new MediaQuery('prefers-color-scheme: dark');
const system = () => (prefersDark.current ? 'dark' : 'light');

// static/theme.js has already put the stored choice on the page.
let chosen = $state(root.dataset.theme);

export const theme = {
  get other() {
    return (chosen ?? system()) === 'dark' ? 'light' : 'dark';
  },

  /** Switching to what the system prefers goes back to following the system. */
  toggle() {
    chosen = theme.other === system() ? undefined : theme.other;
    if (chosen) {
      root.dataset.theme = chosen;
      localStorage.setItem('theme', chosen);
    } else {
      delete root.dataset.theme;
      localStorage.removeItem('theme');
    }
  },
};
