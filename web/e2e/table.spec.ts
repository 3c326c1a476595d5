import { expect, expectAccessible, PHONE, test } from './support';
import { joinAs } from './support/heroes';
import {
  button,
  closeDialog,
  confirm,
  creatureMenu,
  goTo,
  invitation,
  log,
  openSample,
  question,
} from './support/play';

const HERO = 'Brannoch Dunn';

async function seat(table, gm, phone, name = 'Ann') {
  await openSample(gm, table, 'hoe');
  const link = await invitation(gm);
  await joinAs(phone, link, name);
  await button(phone, `Play ${HERO}`).click();
  await expect(phone.getByRole('heading', { level: 1, name: HERO })).toBeVisible();
  return link;
}

async function wound(gm, amount) {
  await creatureMenu(gm, HERO, 'Wound…');
  await gm.getByRole('spinbutton', { name: 'Damage to each' }).fill(String(amount));
  await confirm(gm, 'Wound');
}

async function expectWounds(page, wounds) {
  const bar = page.getByRole('meter', { name: /^Health/ }).first();
  await expect(bar).toHaveAttribute('aria-valuenow', String(Number(await bar.getAttribute('aria-valuemax')) - wounds));
}

test('P7: taking damage leaves the text, focus and cursor of a backstory alone', async ({ table, laptop, phone }) => {
  await seat(table, laptop, phone);
  await phone.getByRole('tab', { name: 'Story' }).click();
  const story = phone.getByRole('textbox').first();
  await story.fill('Born under a mountain');
  for (let left = 0; left < 'mountain'.length; left++) await story.press('ArrowLeft');
  await wound(laptop, 7);
  await expectWounds(phone, 7);
  await phone.keyboard.type('cold ');
  await expect(story).toHaveValue('Born under a cold mountain');
  await expect(phone.getByText('Saved', { exact: true })).toBeVisible();
  await phone.reload();
  await phone.getByRole('tab', { name: 'Story' }).click();
  await expect(story).toHaveValue('Born under a cold mountain');
});

test('P8: a phone that slept shows the present, and what it resends applies once', async ({ table, laptop, phone }) => {
  await seat(table, laptop, phone);
  await goTo(phone, 'My turn');
  let sent = 0;
  // The first command arrives, and its answer is lost.
  await phone.route('**/commands', async (route) => {
    if (++sent > 1) return route.continue();
    const url = route.request().url().replace('table.test', '127.0.0.1');
    await route.fetch({ url, headers: { ...(await route.request().allHeaders()), host: new URL(table.url).host } });
    await route.abort();
  });
  await button(phone, 'Roll a d20').click();
  await expect.poll(() => sent).toBe(2);
  await wound(laptop, 1);
  await expect(log(laptop).getByText(/rolls d20|rolls 1d20/)).toHaveCount(1);

  await phone.context().setOffline(true);
  await table.restart();
  await wound(laptop, 3);
  await wound(laptop, 4);
  await expectWounds(phone, 1);
  await phone.context().setOffline(false);
  await expectWounds(phone, 8);
});

test('P13: names stay text, and search ignores accents', async ({ table, laptop: gm, phone }) => {
  const name = 'Žofie <b>"李梅"</b> 🐺';
  await seat(table, gm, phone, name);
  await creatureMenu(gm, HERO, 'Rename…');
  await gm.getByRole('dialog').getByRole('textbox').fill(name);
  await gm.keyboard.press('Enter');
  await expect(phone.getByRole('heading', { level: 1 })).toHaveText(name);
  await expect(log(gm)).toContainText(`${HERO} is now called ${name}.`);
  await expect(gm.getByRole('dialog')).toHaveCount(0);
  await gm.keyboard.press('Control+k');
  await gm.keyboard.type('zofie');
  await expect(gm.getByRole('option').first()).toContainText(name);
  await expectAccessible(gm);
  await gm.keyboard.press('Enter');
  await expect(gm.getByRole('heading', { level: 1 })).toHaveText(name);
});

test('the GM rules on something else, and a hero who is away takes no turn', async ({ table, laptop: gm, phone }) => {
  await seat(table, gm, phone);
  await creatureMenu(gm, 'Pip Underlatch', 'Player and presence…');
  await gm.getByRole('dialog').getByText('Away', { exact: true }).click();
  await confirm(gm, 'Save');
  await button(gm, 'Start the fight').click();
  await goTo(phone, 'My turn');
  await button(phone, 'Something else').click();
  await phone.getByLabel('What do you try?').fill('Cut the rope');
  await confirm(phone, 'Ask the GM');
  await button(question(gm, /wants to try: Cut the rope/), 'Make a ruling…').click();
  await gm.getByRole('textbox', { name: 'Damage' }).fill('9');
  await button(gm.getByRole('dialog'), 'Orc Raider').click();
  await expectAccessible(gm);
  await confirm(gm, 'Settle it');
  await expect(log(phone)).toContainText('Orc Raider takes 9 damage.');
  await expect(gm.getByRole('heading', { name: 'Maren Tull’s turn' })).toBeVisible();
});

test('a companion is run by its owner, and acts after them', async ({ table, laptop: gm, phone }) => {
  await seat(table, gm, phone);
  await creatureMenu(gm, 'Grey Wolf', 'Side and companion…');
  await gm.getByRole('dialog').getByText('With the party').click();
  await gm.getByLabel('Companion of').selectOption({ label: HERO });
  await confirm(gm, 'Save');
  await button(gm, 'Start the fight').click();
  await goTo(phone, 'My turn');
  await button(phone, 'End turn').click();
  await expect(phone.getByRole('heading', { name: 'Grey Wolf’s turn' })).toBeVisible();
  await button(phone, 'End turn').click();
  await expect(phone.getByText('Pip Underlatch is acting.')).toBeVisible();
  await expect(button(phone, 'End turn')).toHaveCount(0);
});

test('a player on a new phone gets their hero back once the GM approves', async ({ table, laptop, phone, device }) => {
  const link = await seat(table, laptop, phone);
  const newPhone = await device(PHONE);
  await newPhone.goto(link);
  await expect(button(newPhone, "That's me: Ann")).toBeVisible();
  await expectAccessible(newPhone);
  await button(newPhone, "That's me: Ann").click();
  await button(laptop, 'Let Ann in').click();
  await goTo(newPhone, 'Sheet');
  await expect(newPhone.getByRole('heading', { level: 1, name: HERO })).toBeVisible();
  await expect(phone.getByRole('heading', { level: 1, name: HERO })).toHaveCount(0);
});

test('every page passes axe in the dark too, and a sheet prints on two pages', async ({ table, device }) => {
  const gm = await device({ viewport: { width: 1440, height: 900 }, colorScheme: 'dark' });
  const phone = await device({ ...PHONE, colorScheme: 'dark' });
  await seat(table, gm, phone);
  for (const tab of ['Numbers', 'Powers', 'Gear', 'Story', 'Timeline']) {
    await phone.getByRole('tab', { name: tab }).click();
    await expectAccessible(phone);
  }
  const printed = (await phone.pdf({ format: 'A4' })).toString('latin1');
  expect(printed.match(/\/Type \/Page\b/g)).toHaveLength(2);
  for (const tool of ['Add creatures', 'Ask for a roll', 'Effect', 'Award', 'Rest', 'Invite']) {
    await button(gm, tool).click();
    await expect(gm.getByRole('dialog')).toBeVisible();
    await expectAccessible(gm);
    await closeDialog(gm);
  }
  await button(gm, 'Start the fight').click();
  for (const page of ['Party', 'Camp', 'Journal', 'My turn']) {
    await goTo(phone, page);
    await expectAccessible(phone);
  }
  await expectAccessible(gm);
  await gm.getByRole('link', { name: 'Home' }).click();
  await expect(gm.getByRole('heading', { name: 'Your campaigns' })).toBeVisible();
  await expectAccessible(gm);
});
