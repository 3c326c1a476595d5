import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { expect, expectAccessible, test, type Table } from './support';
import { joinAs } from './support/heroes';
import { button, closeDialog, confirm, goTo, invitation, openSample } from './support/play';

const EXPORT = resolve(import.meta.dirname, '../../crates/wiki/tests/fixtures/ombrevale.xml');

const link = (page: Page, name: string) => page.getByRole('main').getByRole('link', { name, exact: true }).first();
const source = (page: Page) => page.getByRole('textbox', { name: 'Wikitext' });
const article = (page: Page) => page.locator('article .wikitext');

async function seat(table: Table, game: 'hoe' | 'fofl', gm: Page, phone: Page) {
  await openSample(gm, table, game);
  await joinAs(phone, await invitation(gm), 'Ann');
  await button(phone, /^Play /)
    .first()
    .click();
  await expect(phone.getByRole('link', { name: 'Sheet', exact: true })).toBeVisible();
  for (const page of [gm, phone]) {
    await goTo(page, 'Wiki');
    await expect(page.getByText('No pages yet')).toBeVisible();
  }
}

async function choose(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

async function search(page: Page, words: string) {
  await page.getByRole('searchbox', { name: 'Search the wiki' }).fill(words);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: `Search for “${words}”` })).toBeVisible();
}

async function edit(page: Page, old: string, text: string) {
  await link(page, 'Edit').click();
  await source(page).fill((await source(page).inputValue()).replace(old, text));
}

async function save(page: Page, comment = '') {
  await page.getByLabel('What you changed').fill(comment);
  await button(page, 'Save').click();
  await expect(link(page, 'Edit')).toBeVisible();
}

/** Collects everything that the table sends this page from now on, before the page is given it. */
async function overhear(page: Page, table: Table): Promise<string[]> {
  const heard: string[] = [];
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => heard.push(String(payload))));
  await page.route('**/api/**', async (route) => {
    const headers = { ...(await route.request().allHeaders()), host: new URL(table.url).host };
    const url = route.request().url().replace(table.url, `http://127.0.0.1:${table.port}`);
    const response = await route.fetch({ url, headers });
    heard.push(await response.text());
    await route.fulfill({ response });
  });
  await page.reload();
  return heard;
}

test('P9: a wiki is imported, searched, edited and restored, and a player never receives its secret', async ({
  table,
  laptop: gm,
  phone,
}) => {
  await seat(table, 'fofl', gm, phone);
  const heard = await overhear(phone, table);
  await link(gm, 'Import from MediaWiki').click();
  const cut = (await readFile(EXPORT)).subarray(0, 9000);
  await gm.getByLabel('File').setInputFiles({ name: 'cut.xml', mimeType: 'text/xml', buffer: cut });
  await button(gm, 'Import it').click();
  await expect(gm.getByRole('alert')).toContainText('Nothing was imported. The file is cut short');
  await gm.getByLabel('File').setInputFiles(EXPORT);
  await button(gm, 'Import it').click();
  await expect(gm.getByText('Imported 24 new pages')).toBeVisible();
  await expectAccessible(gm);

  await search(phone, 'aevenmyr');
  await expect(phone.locator('mark').first()).toHaveText('Ævenmýr');
  await expectAccessible(phone);
  await link(phone, 'Ævenmýr').click();
  await link(phone, 'Tollwick').click();
  await expect(phone.getByRole('cell', { name: '40 silver (oars extra)' })).toBeVisible();
  await expectAccessible(phone);

  await gm.keyboard.press('Control+k');
  await gm.getByRole('combobox', { name: 'Search' }).fill('hammocks');
  await gm.getByRole('option', { name: 'Tollwick' }).click();
  await edit(gm, 'twelve hammocks.', 'ten hammocks. <secret>The cook is a grimwight. [[Category:Grimwights]]</secret>');
  await expect(gm.getByRole('region', { name: 'Preview' })).toContainText('The cook is a grimwight.');
  await expectAccessible(gm);
  await save(gm, 'Two hammocks rotted');
  await expect(article(gm)).toContainText('grimwight');
  await expectAccessible(gm);
  await expect(article(phone)).toContainText('ten hammocks');

  await edit(phone, 'on stilts', 'on cheese');
  await expectAccessible(phone);
  await save(phone, 'A joke');
  await expect(article(gm)).toContainText(/on cheese.*grimwight/s);
  await choose(phone, 'Actions for Tollwick', 'History');
  await expect(phone.getByText('A joke')).toBeVisible();
  await link(phone, 'Version 3').click();
  await expect(phone.locator('ins')).toHaveText('ten');
  await expectAccessible(phone);
  await button(phone, 'Restore this version').click();
  await expect(article(phone)).toContainText('on stilts');
  await expect(article(gm)).toContainText(/on stilts.*grimwight/s);

  await search(phone, 'cook');
  await expect(phone.getByText('No page has those words')).toBeVisible();
  await choose(phone, 'More of the wiki', 'Categories');
  await expect(link(phone, 'Hamlets')).toBeVisible();
  await choose(phone, 'More of the wiki', 'Recent changes');
  await expect(phone.getByText('Two hammocks rotted')).toBeVisible();
  await choose(phone, 'More of the wiki', 'Export');
  const address = await link(phone, 'Export it').getAttribute('href');
  await phone.evaluate((url) => fetch(url ?? '').then((answer) => answer.text()), address);
  expect(heard.join()).toMatch(/<mediawiki.*ten hammocks/s);
  expect(heard.join()).not.toMatch(/grimwight/i);

  await search(phone, 'cook');
  await button(gm, 'Reveal').click();
  await link(phone, 'Tollwick').click();
  await expect(article(phone)).toContainText('The cook is a grimwight.');
  await phone.unrouteAll({ behavior: 'ignoreErrors' });
});

test('a page holds the game, the game links back, and two editors lose nothing', async ({
  table,
  laptop: gm,
  phone,
}) => {
  await seat(table, 'hoe', gm, phone);
  await goTo(gm, 'Journal');
  await button(gm, 'New quest').click();
  await gm.getByLabel('Title').fill('The Drowned Bell');
  await gm.getByLabel('Objective 1', { exact: true }).fill('Find the clapper');
  await confirm(gm, 'Save');
  await button(gm, 'Start with no card').click();

  await goTo(gm, 'Wiki');
  await link(gm, 'Write the main page').click();
  await source(gm).pressSequentially('We seek [[drowned');
  await expect(gm.getByRole('option', { name: 'Quest:The Drowned Bell' })).toHaveAttribute('aria-selected', 'true');
  await gm.keyboard.press('Enter');
  await source(gm).pressSequentially('.\n\nThe water is 2d6+1 feet deep.\n\n');
  await button(gm, 'Stat block').click();
  await gm.keyboard.type('Character:Brannoch Dunn');
  await gm.keyboard.press('Control+End');
  await button(gm, 'Picture').click();
  const picture = { name: 'Map.png', mimeType: 'image/png', buffer: await phone.screenshot() };
  await gm.getByRole('dialog').getByLabel('Picture').setInputFiles(picture);
  await confirm(gm, 'Add it');
  await expect(source(gm)).toHaveValue(/\[\[File:Map.png\|thumb\|A caption\]\]$/);
  await gm.reload();
  await expect(gm.getByText('This is the edit that you left unsaved.')).toBeVisible();
  await save(gm);
  await button(gm, 'The Drowned Bell').hover();
  await expect(gm.getByRole('dialog')).toContainText('Find the clapper');

  await expect(phone.getByRole('region', { name: 'Brannoch Dunn' }).getByRole('meter').first()).toBeVisible();
  await expect(phone.getByRole('img', { name: 'A caption' })).toHaveJSProperty('naturalWidth', 390);
  await button(phone, 'The Drowned Bell').tap();
  await expect(phone.getByRole('dialog')).toContainText('Find the clapper');
  await expectAccessible(phone);
  await closeDialog(phone);
  await button(phone, 'Roll 2d6+1').tap();
  await expect(phone.getByRole('dialog')).toContainText(/rolls 2d6/);
  await closeDialog(phone);
  await goTo(phone, 'Journal');
  await phone.getByRole('article', { name: 'The Drowned Bell' }).getByRole('link', { name: 'Main Page' }).click();

  await edit(phone, 'We seek', 'We fear');
  await edit(gm, 'We seek', 'We hear');
  await save(gm);
  await button(phone, 'Save').click();
  await expect(phone.getByRole('alert')).toContainText('Someone else has changed the same lines');
  await expect(source(phone)).toHaveValue(/Yours\nWe fear.*We hear.*Theirs/s);
  await expect(button(phone, 'Save')).toBeDisabled();
  await edit(gm, 'feet deep', 'yards deep');
  await source(phone).fill((await source(phone).inputValue()).replace(/<{7}.*Theirs/s, 'We hear and fear it.'));
  await save(phone);
  await save(gm);
  await expect(article(phone)).toContainText(/We hear and fear it.*yards deep/s);

  await choose(gm, 'Actions for Main Page', 'Move…');
  await gm.getByLabel('New title').fill('The Bell');
  await confirm(gm, 'Move it');
  await expect(gm.getByRole('heading', { level: 1, name: 'The Bell' })).toBeVisible();
  await goTo(phone, 'Wiki');
  await expect(phone.getByText('Redirected from Main Page')).toBeVisible();
  await choose(gm, 'Actions for The Bell', 'Make the page secret');
  await expect(article(phone)).toHaveText('Redirect to: The Bell');
});
