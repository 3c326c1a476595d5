import { expect, expectAccessible, test } from './support';
import { joinAs } from './support/heroes';
import { button, confirm, goTo, invitation, log, openSample, rollFaces, useRealDice } from './support/play';

async function seat(table, gm, phone) {
  await openSample(gm, table, 'hoe');
  await joinAs(phone, await invitation(gm), 'Ann');
  await button(phone, 'Play Brannoch Dunn').click();
  await useRealDice(phone);
}

async function choose(page, menu, item) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('H74: a player haggles, shops, banks and shares at camp', async ({ table, laptop: gm, phone }) => {
  await seat(table, gm, phone);
  for (const page of [gm, phone]) await goTo(page, 'Camp');
  await choose(gm, 'Go to', 'A new place…');
  await gm.getByRole('dialog').getByLabel('Name').fill('Harrow');
  await gm.getByRole('switch', { name: 'It has a bank' }).click();
  await expectAccessible(gm);
  await confirm(gm, 'Go there');
  await choose(gm, 'Open a shop', "Oddny's Sundries");
  await button(gm, 'Leave loot').click();
  await gm.getByRole('spinbutton', { name: 'Gold' }).fill('300');
  await confirm(gm, 'Leave it');

  await expect(phone.getByRole('heading', { level: 1, name: 'Harrow' })).toBeVisible();
  await button(phone, "Haggle for today's discount").click();
  await rollFaces(phone, /Trading/, 6, 6);
  await expect(gm.getByText(/\d+% off today/)).toBeVisible();
  await phone.getByRole('tab', { name: 'Share' }).click();
  await button(phone, 'Take gold').click();
  await phone.getByRole('spinbutton').fill('300');
  await confirm(phone, 'Take');
  await expectAccessible(phone);
  await phone.getByRole('tab', { name: 'Shops' }).click();
  await button(phone, 'Buy Bear Trap').click();
  await expect(button(gm, 'Buy Bear Trap')).toBeDisabled();
  await expectAccessible(phone);
  await expectAccessible(gm);
  await button(phone, 'What it would buy').click();
  await button(phone, 'Sell Bear Trap').click();
  await expect(button(gm, 'Buy Bear Trap')).toBeEnabled();
  await phone.getByRole('tab', { name: 'Bank' }).click();
  await phone.getByRole('spinbutton').fill('100');
  await button(phone, 'Deposit').click();
  await expect(phone.getByText('100 gold is safe in the bank.')).toBeVisible();
  await gm.getByRole('tab', { name: 'Ledger' }).click();
  await expect(gm.getByRole('region', { name: 'Ledger' })).toContainText(
    /banks 100 gold.*sells Bear Trap.*buys Bear Trap/s,
  );
});

test('a side quest draws its card, a talk is tried, and the night ends in a recap', async ({
  table,
  laptop: gm,
  phone,
}) => {
  await seat(table, gm, phone);
  for (const page of [gm, phone]) await goTo(page, 'Journal');
  await button(gm, 'New quest').click();
  await gm.getByLabel('Title').fill('The Drowned Bell');
  await gm.getByLabel('Objective 1', { exact: true }).fill('Find the bell');
  await gm.getByLabel('Your own notes').fill('The ferryman sank it');
  await expectAccessible(gm);
  await confirm(gm, 'Save');
  await expect(phone.getByText('No quests yet')).toBeVisible();
  await gm.getByLabel('Its card').selectOption({ label: 'The Tower' });
  await button(gm, 'Start it').click();
  await expect(phone.getByRole('heading', { name: 'The Tower' })).toBeVisible();
  await expect(phone.locator('figure img')).not.toHaveJSProperty('naturalWidth', 0);
  await button(gm, 'Find the bell').click();
  await expect(phone.getByText('Done:')).toBeAttached();
  await expect(phone.getByText('ferryman')).toHaveCount(0);
  await expectAccessible(phone);
  await expectAccessible(gm);

  await gm.getByRole('tab', { name: 'People' }).click();
  await button(gm, 'New person, faction or region').click();
  await gm.getByRole('dialog').getByLabel('Name').fill('Odo');
  await confirm(gm, 'Save');
  await choose(gm, 'Actions for Odo', 'Start a talk…');
  await gm.getByLabel('What the party wants').fill('A boat');
  await gm.getByRole('spinbutton', { name: 'Difficulty' }).fill('4');
  await confirm(gm, 'Start it');
  await goTo(phone, 'My turn');
  await button(phone, 'Bargain').click();
  await rollFaces(phone, /Diplomacy/, 6, 6);
  await expect(log(phone)).toContainText('tries to bargain: a critical success');
  await expect(button(phone, /^Bargain/)).toBeDisabled();
  await expectAccessible(phone);

  await gm.getByRole('tab', { name: 'Recaps' }).click();
  await button(gm, 'End the game night').click();
  await confirm(gm, 'Save the recap');
  await goTo(phone, 'Journal');
  await phone.getByRole('tab', { name: 'Recaps' }).click();
  await expect(phone.getByRole('article')).toContainText('A quest begins: The Drowned Bell.');
});
