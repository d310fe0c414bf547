// In a project of your own, `npm install` provides lamina2d, and no configuration is needed.
import { join } from 'node:path';

const root = import.meta.dirname;
export default {
  root,
  resolve: { alias: { lamina2d: join(root, '../package/dist/index.js') } },
  build: { outDir: '../build/example', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  server: { fs: { allow: ['../..'] } },
};
