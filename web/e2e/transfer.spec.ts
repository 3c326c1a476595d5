import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, test } from './support';
import { button, confirm, creatureMenu, healthOf, log, openSample } from './support/play';

const HERO = 'Brannoch Dunn';

async function downloaded(page: Page, start: () => Promise<void>) {
  const [download] = await Promise.all([page.waitForEvent('download'), start()]);
  const buffer = await readFile(await download.path());
  return { name: download.suggestedFilename(), mimeType: 'application/octet-stream', buffer };
}

async function upload(page: Page, label: string, file: Awaited<ReturnType<typeof downloaded>>) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, label).click()]);
  await chooser.setFiles(file);
}

test('P12: a campaign and a character are exported and imported', async ({ table, laptop: gm }) => {
  await openSample(gm, table, 'hoe');
  await creatureMenu(gm, HERO, 'Wound…');
  await gm.getByRole('spinbutton', { name: 'Damage to each' }).fill('3');
  await confirm(gm, 'Wound');
  const wounded = String(Number(await healthOf(gm, HERO).getAttribute('aria-valuemax')) - 3);
  const character = await downloaded(gm, () => creatureMenu(gm, HERO, 'Export'));
  expect(character.name).toBe(`${HERO}.json`);

  await gm.goto('/');
  const name = await gm.getByRole('article').getByRole('heading').innerText();
  await button(gm, `More for ${name}`).click();
  const campaign = await downloaded(gm, () => gm.getByRole('menuitem', { name: 'Export' }).click());
  expect(campaign.name).toBe(`${name}.fablehowl`);

  await upload(gm, 'Import', { ...campaign, buffer: campaign.buffer.subarray(0, 2000) });
  await expect(gm.getByText('Nothing was imported. It is cut short.')).toBeVisible();
  await upload(gm, 'Import', campaign);
  await expect(gm.getByRole('article')).toHaveCount(2);
  await expectAccessible(gm);
  await gm
    .getByRole('article', { name: `${name} (2)` })
    .getByRole('link', { name: 'Open the table' })
    .click();
  await expect(healthOf(gm, HERO)).toHaveAttribute('aria-valuenow', wounded);

  await creatureMenu(gm, HERO, 'Remove from the table');
  await button(gm, 'More').click();
  await gm.getByRole('menuitem', { name: 'Import a character' }).click();
  await upload(gm, 'Import a character', character);
  await expect(gm.getByRole('heading', { level: 1, name: HERO })).toBeVisible();
  await expect(healthOf(gm, 'Health')).toHaveAttribute('aria-valuenow', wounded);
  await gm.goBack();
  await gm.goBack();
  await expect(log(gm)).toContainText(`${HERO} arrives from another campaign.`);
});
