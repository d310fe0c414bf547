// One classic script with everything inside it, so that the page also works when it is opened as a file.
import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  logLevel: 'warn',
  // The engine's address becomes a data URL, which needs no base.
  define: { 'import.meta.url': 'location.href' },
  build: { lib: { entry: 'src/main.ts', formats: ['iife'], name: 'playground', fileName: () => 'playground.js' } },
  preview: { host: 'localhost', port: 8000 },
});
