import type { Locator, Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { expect, expectAccessible, test } from './support';
import { buildHero, joinAs } from './support/heroes';
import {
  addCreatures,
  button,
  closeDialog,
  confirm,
  goTo,
  invitation,
  log,
  newCampaign,
  openSample,
  override,
  rollFaces,
  take,
  useRealDice,
} from './support/play';

const ORC = 'Orc Raider';
const SLOWLY = { timeout: 120_000 };

const field = (within: Locator, name: string) => within.getByRole('textbox', { name, exact: true });
const group = (within: Locator, name: string) => within.getByRole('group', { name, exact: true });
const pick = (within: Locator, name: string, label: string) =>
  within.getByRole('combobox', { name, exact: true }).selectOption({ label });
const reading = (gm: Page) => gm.getByRole('region', { name: 'How it reads' });

async function openLibrary(page: Page, part: string) {
  await goTo(page, 'Library');
  await page
    .getByRole('navigation', { name: 'Parts of the Library' })
    .getByRole('link', { name: part, exact: true })
    .click();
}

async function invent(gm: Page, what: string): Promise<Locator> {
  await button(gm, 'More').click();
  await gm.getByRole('menuitem', { name: `Invent ${what}…` }).click();
  return gm.getByRole('dialog');
}

async function upload(gm: Page, press: string, name: string, content: string | Buffer) {
  const chooser = gm.waitForEvent('filechooser');
  await button(gm, press).click();
  await (await chooser).setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
}

async function download(gm: Page, link: string): Promise<string> {
  const saved = gm.waitForEvent('download');
  await gm.getByRole('link', { name: link }).click();
  return readFile(await (await saved).path(), 'utf8');
}

test('a d8 skill die, a fire sword and a new class work on the sheet, in a fight, in the odds and in the simulator', async ({
  table,
  laptop: gm,
  phone,
}) => {
  test.slow();
  await newCampaign(gm, table, 'Embers', 'Howl of Eternity');
  await joinAs(phone, await invitation(gm), 'Ann');

  await test.step('make a class whose flare no 2d6 could set off', async () => {
    await goTo(gm, 'Library');
    await button(gm, 'New entry').click();
    await gm.getByRole('menuitem', { name: 'Class', exact: true }).click();
    const form = gm.getByRole('dialog');
    await field(form, 'Name').fill('Ember knight');
    await button(form, 'Bonuses and penalties').click();
    await pick(form, 'Changes', 'Attack');
    await field(form, 'By').fill('50');
    await pick(form.locator('.fields').first().locator('> .row'), 'Add something else', 'Triggers');
    const trigger = group(form, 'Trigger 1');
    await pick(trigger, 'When', 'As their turn starts');
    await pick(trigger, 'Add a step', 'Call for a roll');
    const check = group(trigger, 'Call for a roll');
    await pick(check, 'What is rolled', 'Trading');
    await field(check, 'Difficulty').fill('13 + tradin');
    await expect(reading(gm)).toContainText('Did you mean "trading"?');
    await field(check, 'Difficulty').fill('13 + trading');
    await pick(check, 'Add something else', 'Done to');
    await pick(check, 'Done to', 'The user');
    await button(check, 'On a success').click();
    await pick(check, 'Add a step', 'Deal damage');
    const damage = group(check, 'Deal damage');
    await field(damage, 'Amount').fill('40');
    await pick(damage, 'Add something else', 'Done to');
    await pick(damage, 'Done to', 'Every foe');
    await expect(reading(gm)).toContainText(/As their turn starts.*Trading.*40/);
    await expectAccessible(gm);
    await confirm(gm, 'Save');
    await buildHero(phone, { name: 'Tor', className: 'Ember knight' });
    await expect(phone.getByText(/^Level 1 Ember knight/).first()).toBeVisible();
  });

  await test.step('change the skill die, after seeing what it does', async () => {
    await openLibrary(gm, 'House rules');
    await gm.getByLabel('Skill die', { exact: true }).fill('1');
    await expect(gm.getByRole('alert')).toContainText('from 2 to 100');
    await gm.getByLabel('Skill die', { exact: true }).fill('8');
    await expectAccessible(gm);
    await button(gm, 'See what it does').click();
    await expect(gm.getByRole('region', { name: 'each character' })).toContainText(/Tor.*Trading: 2d6 → 2d8/);
    await expectAccessible(gm);
    await confirm(gm, 'Apply');
    await expect(gm.getByText('The default is 6.')).toBeVisible();
  });

  await test.step('see the die on the sheet and in the odds', async () => {
    const trading = button(phone, /^Trading \+/);
    const bonus = Number(/\+(\d+)/.exec(await trading.innerText())?.[1]);
    await expect(phone.getByText('2d8').first()).toBeVisible();
    await expect(phone.getByText('2d6')).toHaveCount(0);
    await goTo(gm, 'Table');
    await button(gm, 'Ask for a roll').click();
    await button(gm.getByRole('dialog'), 'Tor').click();
    await gm.getByLabel('What to roll').selectOption('Trading');
    await gm.getByRole('spinbutton', { name: 'Difficulty' }).fill(String(13 + bonus));
    // Ten of the 64 rolls of 2d8 reach 13.
    await expect(gm.getByRole('dialog').locator('td.chosen')).toHaveText('16%');
    await closeDialog(gm);
  });

  await test.step('roll it in a fight, and invent the sword there', async () => {
    await addCreatures(gm, ORC);
    await override(gm, ORC, 'Health', 2000);
    await goTo(phone, 'My turn');
    await useRealDice(phone);
    await button(gm, /^Start (a|the) fight/)
      .first()
      .click();
    await rollFaces(phone, /Trading for Tor/, 8, 5);
    await expect(log(gm)).toContainText(/Orc Raider takes \d+ damage from Ember knight/);

    const form = await invent(gm, 'an item');
    await field(form, 'Name').fill('Fire sword');
    await field(form, 'Damage').fill('100');
    await button(form, 'Triggers').click();
    await pick(form, 'When', 'When they hit');
    await button(form, 'Only if').click();
    await pick(form, 'Condition 1', 'On a critical hit');
    await pick(form, 'Add a step', 'Put on an effect');
    await pick(form, 'Effect', 'Burning');
    await field(form, 'Strength').fill('4');
    await expect(reading(gm)).toContainText(/critical hit.*Burning/);
    await button(form, 'Try it against a dummy').click();
    await expect(form.getByRole('region', { name: 'The tryout' })).toContainText('attacks The dummy with Fire sword');
    await pick(form, 'Give it to', 'Tor');
    await form.getByRole('switch', { name: 'They hold or wear it at once' }).click();
    await expectAccessible(gm);
    await confirm(gm, 'Save');

    // Changing weapons has taken Tor's turn.
    await expect(gm.getByRole('heading', { name: `${ORC}’s turn` })).toBeVisible();
    await button(gm, /^End (the )?turn/).click();
    await rollFaces(phone, /Trading for Tor/, 1, 1);

    // The class's +50 cannot miss, and only the sword deals a hundred.
    await expect(button(gm.locator('[data-turn]'), 'Attack')).toHaveAccessibleDescription(
      /100% to hit.*\d{3}(\.\d)? average damage/,
    );
    await take(phone, 'Attack', ORC);
    await rollFaces(phone, /Attack for Tor/, 20);
    await expect(log(gm)).toContainText(`A critical hit on ${ORC}!`);
    await expect(log(gm)).toContainText(/Orc Raider.*Burning/);
    await goTo(phone, 'Sheet');
    await phone.getByRole('tab', { name: 'Gear' }).click();
    await expect(phone.getByRole('tabpanel').getByText('Fire sword').first()).toBeVisible();
  });

  await test.step('find all three in the simulator', async () => {
    await goTo(gm, 'Prepare');
    await button(gm, 'New encounter').click();
    await button(gm.getByRole('dialog'), new RegExp(`^${ORC}`)).click();
    await gm.getByRole('spinbutton', { name: `Health of ${ORC}` }).fill('1000');
    const damage = gm.locator('section').filter({ hasText: 'Damage in an average fight' }).last();
    await expect(damage).toContainText('Ember knight', SLOWLY);
    await expect(damage).toContainText('Burning', SLOWLY);
  });

  await test.step('roll the die back, and keep the rest', async () => {
    await openLibrary(gm, 'Changes');
    await button(gm.getByRole('listitem').filter({ hasText: 'Skill die goes from 6 to 8' }), 'Roll back').click();
    await expectAccessible(gm);
    await confirm(gm, 'Roll it back');
    await openLibrary(phone, 'House rules');
    await expect(phone.getByRole('listitem').filter({ hasText: /^Skill die/ })).toContainText('Skill die 6');
    await openLibrary(phone, 'Entries');
    await phone.getByRole('searchbox').fill('FIRE SW');
    await phone.getByText('Fire sword', { exact: true }).click();
    await expect(phone.getByText(/critical hit.*Burning/)).toBeVisible();
    await expectAccessible(phone);
  });
});

test('spreadsheets and packs go in and out, and a hero keeps what a pack takes away (P11)', async ({
  table,
  laptop: gm,
}) => {
  await openSample(gm, table, 'fofl');
  const dialog = gm.getByRole('dialog');

  await test.step('invent a monster', async () => {
    const form = await invent(gm, 'a creature');
    await field(form, 'Name').fill('Žofie’s <b>newt</b>');
    await button(form, 'Raise Add to the table').click();
    await gm.keyboard.press('Escape');
    await confirm(gm, 'Save');
    await expect(gm.getByRole('link', { name: 'Žofie’s <b>newt</b>' }).first()).toBeVisible();
  });

  await test.step('export and import a spreadsheet', async () => {
    await openLibrary(gm, 'Spreadsheets');
    expect(await download(gm, 'Export creatures')).toContain('Žofie’s <b>newt</b>');
    await upload(gm, 'Import items', 'old.csv', Buffer.from('name\nÉpée', 'latin1'));
    await expect(gm.getByRole('alert')).toContainText('CSV UTF-8');
    await expectAccessible(gm);
    const sheet = '\ufeffName;Kind;Value;weapon.dice;weapon.type\r\nÉpée;weapon;12;1d8;piercing\r\n';
    await upload(gm, 'Import items', 'arms.csv', sheet.replace('12', 'twelve'));
    await expect(dialog).toContainText('arms.csv, row 2, column Value');
    await closeDialog(gm);
    await upload(gm, 'Import items', 'arms.csv', sheet);
    await expect(dialog).toContainText('Added to the Library: Épée.');
    await confirm(gm, 'Import');
  });

  await test.step('switch an optional pack on, and have a faulty one refused', async () => {
    await openLibrary(gm, 'Packs');
    const mechs = (list: string) => gm.getByRole('list', { name: list }).getByRole('heading', { name: /Mech/ });
    await button(mechs('More that come').locator('..'), 'Switch on').click();
    await confirm(gm, 'Switch on');
    await expect(mechs('In this campaign')).toBeVisible();
    await expectAccessible(gm);
    const pack = await download(gm, 'Export as a pack');
    await upload(gm, 'Import a pack', 'ours.toml', pack.replace('piercing', 'peircing'));
    await expect(dialog).toContainText(/ours\.toml, line \d+.*Did you mean "piercing"/);
    await closeDialog(gm);
  });

  await test.step('delete an item that a hero carries', async () => {
    await goTo(gm, 'Table');
    await button(gm, 'Award').click();
    await gm.getByRole('searchbox', { name: 'Add an item' }).fill('epee');
    await button(dialog, /^Épée/).click();
    await confirm(gm, 'Give it');
    await goTo(gm, 'Library');
    await gm.getByRole('searchbox').fill('epee');
    await gm.getByRole('list', { name: 'Entries' }).getByText('Épée').click();
    await expectAccessible(gm);
    await button(gm, 'Delete').click();
    await expect(dialog).toContainText('Épée is no longer in the packs. It is kept as it was.');
    await confirm(gm, 'Delete it');
    await expect(gm.getByRole('list', { name: 'Entries' }).getByText('Kept', { exact: true })).toBeVisible();
    await openLibrary(gm, 'Rules');
    await expectAccessible(gm);
  });
});
