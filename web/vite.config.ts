import { sveltekit } from '@sveltejs/kit/vite';
import { defineConfig } from 'vite';

// `npm run dev` reaches the API of the fablehowl running on this port.
const port = process.env.FABLEHOWL_PORT;

export default defineConfig({
  plugins: [sveltekit()],
  // The content security policy refuses fonts inlined as data addresses.
  build: { assetsInlineLimit: 0, rolldownOptions: { checks: { bundlerTimings: false } } },
  // The Host header passes through unchanged, so that it still matches the Origin the server checks.
  server: { proxy: port ? { '/api': { target: `http://127.0.0.1:${port}`, ws: true } } : undefined },
});
