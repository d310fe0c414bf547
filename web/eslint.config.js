import { existsSync } from 'node:fs';
import js from '@eslint/js';
import ts from 'typescript-eslint';

// The benchmark's types come from the engines that it compares, which only `make web-bench` installs.
const benchHasTypes = existsSync(`${import.meta.dirname}/bench/node_modules`);

export default ts.config(
  { ignores: ['**/build/', '**/dist/', 'package/src/generated/'] },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-floating-promises': [
        'error',
        { allowForKnownSafeCalls: [{ from: 'package', name: 'test', package: 'node:test' }] },
      ],
    },
  },
  benchHasTypes ? {} : { files: ['bench/**/*.ts'], extends: [ts.configs.disableTypeChecked] },
);
