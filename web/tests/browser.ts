// Starts an installed browser, headless and with its own use of the network turned off.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium, firefox } from 'playwright-core';

function find(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = process.env[variable] ?? names.flatMap((name) => folders.map((at) => join(at, name))).find(existsSync);
  assert.ok(found, `${names[0]} is not on PATH. Install it, or name it in ${variable}.`);
  return found;
}

export function launch(name: 'chromium' | 'firefox' = 'chromium', firefoxUserPrefs = {}): Promise<Browser> {
  // From 1.65, Playwright sends a command that Firefox ESR lacks, so package.json pins it.
  if (name === 'firefox')
    return firefox.launch({
      channel: 'moz-firefox',
      executablePath: find('FIREFOX', 'firefox-esr', 'firefox'),
      firefoxUserPrefs,
    });
  const args =
    'disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync';
  return chromium.launch({
    executablePath: find('CHROMIUM', 'chromium', 'chromium-browser', 'google-chrome'),
    args: args.split(' ').map((flag) => `--${flag}`),
  });
}
