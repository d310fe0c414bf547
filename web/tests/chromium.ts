// Starts the installed Chromium, headless and with its own use of the network turned off.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

export function launch(): Promise<Browser> {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const found = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  assert.ok(executablePath, 'Chromium is not on PATH. Install it, or name it in CHROMIUM.');
  const args =
    'disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync';
  return chromium.launch({ executablePath, args: args.split(' ').map((flag) => `--${flag}`) });
}
