import { test as base, expect, type BrowserContext, type BrowserContextOptions, type Page } from '@playwright/test';
import { LAPTOP, openDevice, PHONE } from './devices';
import { Table } from './table';

export { expectAccessible } from './accessible';
export { expectLightFirstLoad } from './weight';
export { expect, LAPTOP, PHONE, type Table };

interface Fixtures {
  /** A running fablehowl with an empty data folder. */
  table: Table;
  /** A blank page on one more device, such as `await device(PHONE)`. Paths given to `goto` lead to the table. */
  device: (options: BrowserContextOptions) => Promise<Page>;
  laptop: Page;
  phone: Page;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  table: async ({}, use, info) => {
    const table = await Table.prepare();
    try {
      await table.start();
      await use(table);
      expect(table.crashed, `fablehowl crashed:\n${table.output}`).toBe(false);
      if (info.status !== info.expectedStatus) await info.attach('fablehowl output', { body: table.output });
    } finally {
      await table.remove();
    }
  },

  device: async ({ browser, table }, use) => {
    const devices: BrowserContext[] = [];
    const faults: string[] = [];
    await use(async (options) => {
      const device = await openDevice(browser, { baseURL: table.url, ...options }, faults);
      devices.push(device);
      return device.newPage();
    });
    for (const device of devices) await device.close();
    expect(faults, 'errors in the browser').toEqual([]);
  },

  laptop: async ({ device }, use) => use(await device(LAPTOP)),
  phone: async ({ device }, use) => use(await device(PHONE)),
});
