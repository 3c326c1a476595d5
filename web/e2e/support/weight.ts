import { expect, type Page, type Response } from '@playwright/test';
import { gzipSync } from 'node:zlib';

const MOST_BYTES = 200_000;

/** Opens `url` on a device that has loaded nothing yet, and fails if its scripts gzip to more than a phone's share. */
export async function expectLightFirstLoad(page: Page, url: string): Promise<void> {
  const scripts: Response[] = [];
  const collect = (response: Response) => response.url().endsWith('.js') && scripts.push(response);
  page.on('response', collect);
  await page.goto(url, { waitUntil: 'networkidle' });
  page.off('response', collect);

  let bytes = 0;
  for (const script of scripts) bytes += gzipSync(await script.body()).length;
  expect(bytes, 'bytes of compressed script').toBeGreaterThan(0);
  expect(bytes, 'bytes of compressed script').toBeLessThan(MOST_BYTES);
}
