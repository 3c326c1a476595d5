import { defineConfig } from '@playwright/test';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { TABLE_HOST } from './e2e/support/table';

/** With none installed, Playwright uses the one it downloaded. */
function installedChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : ['chromium', 'chromium-browser', 'google-chrome'];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  return onPath ?? (process.env.CHROMIUM || undefined);
}

export default defineConfig({
  projects: ['e2e', 'screenshots'].map((name) => ({ name, testDir: name })),
  workers: 1,
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  // Generous, so that a busy machine does not fail a test. Nothing here measures speed.
  timeout: 600_000,
  expect: { timeout: 60_000 },
  use: {
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: installedChromium(),
      args: [
        '--disable-gpu',
        '--disable-quic',
        '--no-first-run',
        '--disable-background-networking',
        '--disable-component-update',
        '--disable-sync',
        `--host-resolver-rules=MAP ${TABLE_HOST} 127.0.0.1`,
      ],
    },
  },
});
