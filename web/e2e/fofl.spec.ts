import type { Page } from '@playwright/test';
import { expect, expectAccessible, PHONE, test } from './support';
import { expectOn, movement, placeToken, slot, square, tradeForMovement } from './support/grid';
import {
  buildHero,
  builderSettled,
  finishHero,
  joinAs,
  levelUp,
  startHero,
  stepButton,
  takeSuggestion,
} from './support/heroes';
import {
  addCreatures,
  button,
  closeDialog,
  confirm,
  goTo,
  healthOf,
  invitation,
  log,
  newCampaign,
  openSample,
  override,
  question,
  take,
  useRealDice,
} from './support/play';

const GAME = 'Fables of Folly and Legend';
const GOBLIN = 'Goblin Cutpurse';

/** Taps in the same face for every die, however many handfuls the pack calls for. */
async function rollAll(page: Page, prompt: RegExp, face: number) {
  const asked = question(page, prompt);
  do {
    const heading = await asked.getByRole('heading').first().elementHandle();
    const count = Number(/roll (\d+)d/.exec((await heading?.innerText()) ?? '')?.[1]);
    for (let die = 0; die < count; die++) await button(asked, String(face)).click();
    await heading?.waitForElementState('hidden');
  } while (await asked.isVisible());
}

async function hit(page: Page, name: string) {
  await rollAll(page, new RegExp(`Attack for ${name}`), 19);
  await rollAll(page, new RegExp(`Damage for ${name}`), 2);
}

async function endTurn(page: Page, name: string) {
  const turn = page.getByRole('heading', { name: `${name}’s turn` });
  await expect(turn).toBeVisible();
  await button(page, 'End turn').click();
  await expect(turn).toHaveCount(0);
}

test('a GM and two phones play a fight on the grid, and rest', async ({ table, laptop, device }) => {
  test.slow();
  const [gm, fighter, caster] = [laptop, await device(PHONE), await device({ ...PHONE, colorScheme: 'dark' })];
  const mana = caster.getByRole('meter', { name: 'Elemental' });
  let fullMana = '';

  await test.step('build a Fighter and a Spellcaster (F30, F31)', async () => {
    await newCampaign(gm, table, 'A Fine Folly', GAME);
    const link = await invitation(gm);
    await joinAs(fighter, link, 'Bob');
    await buildHero(fighter, { name: 'Tor', className: 'Fighter' });
    await expect(fighter.getByRole('meter', { name: 'Stamina' })).toBeVisible();
    await expectAccessible(fighter);
    await joinAs(caster, link, 'Ann');
    await startHero(caster, 'Spellcaster');
    await expectAccessible(caster);
    await takeSuggestion(caster);
    await stepButton(caster, 'Mana').click();
    await expectAccessible(caster);
    await finishHero(caster, 'Wren');
    await expectAccessible(caster);
    fullMana = (await mana.getAttribute('aria-valuemax')) ?? '';
    for (const page of [fighter, caster]) await goTo(page, 'My turn');
    for (const page of [gm, fighter, caster]) await useRealDice(page);
  });

  await test.step('lay out the grid, and roll initiative (F11)', async () => {
    await addCreatures(gm, GOBLIN);
    // Fixed here, so that the story does not hang on the starter pack's numbers.
    const fixed = {
      [GOBLIN]: { 'Hit points': 500, AC: 5, Attack: 10, Speed: 30 },
      Tor: { AC: 10, Dodge: 10, Speed: 30 },
    };
    for (const [name, numbers] of Object.entries(fixed)) {
      for (const [number, to] of Object.entries(numbers)) await override(gm, name, number, to);
    }
    await gm.getByRole('link', { name: GOBLIN, exact: true }).click();
    await gm.getByLabel('When about to be hit or hurt').selectOption('never');
    await expectAccessible(gm);
    await goTo(gm, 'Table');
    await gm.getByRole('switch', { name: 'Grid' }).click();
    await button(gm, 'Edit the grid').click();
    await placeToken(gm, 'Tor', 'C6');
    await placeToken(gm, 'Wren', 'C3');
    await placeToken(gm, GOBLIN, 'F6');
    await button(gm, 'Difficult').click();
    await square(gm, 'B5').dragTo(square(gm, 'B7'));
    await expectOn(fighter, 'B6', 'difficult ground');
    await button(gm, 'Blocked').click();
    await square(gm, 'C7').click();
    await expectOn(fighter, 'C7', 'blocked ground');
    await expectAccessible(gm);
    await button(gm, 'Done editing').click();
    await button(gm, 'Start the fight').click();
    await rollAll(fighter, /Initiative for Tor/, 20);
    await rollAll(caster, /Initiative for Wren/, 10);
    await rollAll(gm, /Initiative for Goblin/, 1);
  });

  await test.step('buy movement and walk (F13)', async () => {
    await tradeForMovement(fighter, 'Utility');
    await expect(movement(fighter).getByRole('status')).toHaveText('10 ft left');
    await expectOn(fighter, 'D6', '5 ft away');
    await expectOn(fighter, 'B6', '10 ft away');
    await square(fighter, 'E6').tap();
    await expectAccessible(fighter);
    await button(fighter, 'Go there').tap();
    await expectOn(gm, 'E6', 'Tor');
    await expect(movement(fighter).getByRole('status')).toHaveText('0 ft left');
  });

  await test.step('split an action around another, and prepare a Dodge (F12, F15)', async () => {
    await take(fighter, 'Double Strike');
    await expectOn(fighter, 'F6', 'a target');
    await expectAccessible(fighter);
    await square(fighter, 'F6').tap();
    await hit(fighter, 'Tor');
    await expect(slot(fighter, 'Offensive')).toContainText('Begun');
    await take(fighter, 'Fortify');
    await expect(slot(fighter, 'Defensive')).toContainText('Used');
    await expectAccessible(fighter);
    await take(fighter, 'Double Strike', GOBLIN);
    await hit(fighter, 'Tor');
    await expect(slot(fighter, 'Offensive')).toContainText('Used');
    await take(fighter, 'Prepare Dodge');
    await expect(slot(fighter, 'Reaction')).toContainText('Prepared');
    await endTurn(fighter, 'Tor');
  });

  await test.step('lay a cone, think better of it, and up-cast a spell (F50)', async () => {
    await take(caster, 'Frost Fan');
    await square(caster, 'E5').tap();
    await expect(caster.getByRole('dialog')).toContainText(`In the area: Tor and ${GOBLIN}`);
    await expectAccessible(caster);
    await closeDialog(caster);
    await take(caster, 'Fire Lance');
    await button(caster, /^Up-cast by 1/).tap();
    await expectAccessible(caster);
    await confirm(caster, new RegExp(GOBLIN));
    await hit(caster, 'Wren');
    await expect(log(gm)).toContainText(/Fire Lance.*up-cast/);
    await expect(mana).not.toHaveAttribute('aria-valuenow', fullMana);
    await expectAccessible(caster);
    await endTurn(caster, 'Wren');
  });

  await test.step('the prepared Dodge takes no damage at all (F21)', async () => {
    const health = await healthOf(gm, 'Tor').getAttribute('aria-valuenow');
    await take(gm, 'Basic Attack', 'Tor');
    await rollAll(gm, /Attack for Goblin/, 10);
    await rollAll(fighter, /Dodge for Tor/, 19);
    await expect(button(question(fighter, /Tor/), /^Stay/)).toBeVisible();
    await expectAccessible(fighter);
    await button(question(fighter, /Tor/), /^Stay/).tap();
    await expect(slot(gm, 'Offensive')).toContainText('Used');
    await expect(healthOf(gm, 'Tor')).toHaveAttribute('aria-valuenow', health ?? '');
    await expectAccessible(gm);
    await endTurn(gm, GOBLIN);
  });

  await test.step('a careful strike excludes the Defensive action (F16)', async () => {
    await take(fighter, 'Careful Strike', GOBLIN);
    await hit(fighter, 'Tor');
    await expect(slot(fighter, 'Defensive')).toContainText('Excluded by Careful Strike');
    await fighter.getByText(/^Not possible now/).tap();
    await expect(button(fighter, 'Fortify')).toBeDisabled();
    await expect(button(fighter, 'Fortify')).toHaveAccessibleDescription(/Careful Strike/);
    await expectAccessible(fighter);
    await endTurn(fighter, 'Tor');
    await endTurn(caster, 'Wren');
  });

  await test.step('the goblin runs, by keyboard, and draws an attack (F22)', async () => {
    await tradeForMovement(gm, 'Offensive');
    await expectOn(gm, 'F5', '5 ft away$');
    await expectOn(gm, 'H6', '10 ft away, may draw an attack');
    await square(gm, 'F6').focus();
    for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await gm.keyboard.press(key);
    await expect(button(gm, 'Risk it')).toBeVisible();
    await expectAccessible(gm);
    await gm.keyboard.press('Enter');
    await expect(question(fighter, /is leaving Tor.s reach/)).toBeVisible();
    await expectAccessible(fighter);
    await button(question(fighter, /is leaving Tor.s reach/), /^Attack of Opportunity/).tap();
    await hit(fighter, 'Tor');
    await expectOn(caster, 'H6', GOBLIN);
    await expect(log(gm)).toContainText('Tor reacts with Attack of Opportunity');
  });

  await test.step('with the grid off, the GM calls the opportunity', async () => {
    await gm.getByRole('switch', { name: 'Grid' }).click();
    await expect(caster.getByRole('grid')).toHaveCount(0);
    await expectAccessible(gm);
    await take(gm, 'Provoke an attack', 'Wren');
    await caster.getByLabel(/Always answer this way/).check();
    await expectAccessible(caster);
    await button(question(caster, /is leaving Wren.s reach/), /^Attack of Opportunity/).tap();
    await hit(caster, 'Wren');
    await expect(log(gm)).toContainText('Wren reacts with Attack of Opportunity');
  });

  await test.step('a long rest brings the mana back (F23)', async () => {
    await button(gm, 'End the fight').click();
    await confirm(gm, /^Call it off/);
    await expect(mana).not.toHaveAttribute('aria-valuenow', fullMana);
    await button(gm, 'Rest').click();
    await button(gm, 'Short rest').click();
    await expect(gm.getByLabel('How well')).toHaveCount(0);
    await button(gm, 'Long rest').click();
    await expect(gm.getByLabel('How well')).toHaveValue('100');
    await expectAccessible(gm);
    await confirm(gm, 'Rest');
    await expect(mana).toHaveAttribute('aria-valuenow', fullMana);
    await expectAccessible(caster);
  });

  await test.step('the GM grants a level (F32)', async () => {
    await button(gm, 'Award').click();
    await expect(gm.getByLabel('Experience')).toHaveCount(0);
    await gm.getByLabel('Levels each').fill('1');
    await confirm(gm, 'Give it');
    await goTo(caster, 'Sheet');
    await caster.getByRole('link', { name: 'Level up' }).click();
    await builderSettled(caster);
    await expectAccessible(caster);
    await caster.goBack();
    await levelUp(caster);
    await expect(caster.getByText(/^Level 2 /).first()).toBeVisible();
  });

  await test.step('the sheet has the standing answer, and prints its pools', async () => {
    await caster.getByRole('tab', { name: 'Powers' }).click();
    await expect(caster.getByLabel('When a foe leaves or enters my reach')).toHaveValue('always');
    await expectAccessible(caster);
    await gm.getByRole('link', { name: 'Wren', exact: true }).click();
    await gm.emulateMedia({ media: 'print' });
    await expect(gm.getByRole('article').getByRole('meter', { name: 'Elemental' })).toBeVisible();
    await expectAccessible(gm);
  });
});

test('a player rolls their scores once, and deals them out (F30)', async ({ table, laptop: gm, phone }) => {
  await newCampaign(gm, table, 'A Fine Folly', GAME);
  await joinAs(phone, await invitation(gm), 'Ann');
  await startHero(phone, 'Fighter');
  await stepButton(phone, 'How to set stats').click();
  await button(phone, 'Rolled').click();
  await builderSettled(phone);
  await stepButton(phone, 'Stats').click();
  await button(phone, 'Roll scores').click();
  const [strength, dexterity] = [
    phone.getByLabel('Strength', { exact: true }),
    phone.getByLabel('Dexterity', { exact: true }),
  ];
  await strength.selectOption({ index: 1 });
  await expect(button(phone, 'Roll scores')).toHaveCount(0);

  // The array's numbers are the same every time.
  await stepButton(phone, 'How to set stats').click();
  await button(phone, 'Array').click();
  await builderSettled(phone);
  await stepButton(phone, 'Stats').click();
  const options = await strength.getByRole('option').all();
  const [highest, lowest] = await Promise.all(
    [options[1], options.at(-1)].map(async (it) => (await it?.getAttribute('value')) ?? ''),
  );
  await strength.selectOption(highest ?? '');
  await dexterity.selectOption(lowest ?? '');
  await builderSettled(phone);
  await dexterity.selectOption(highest ?? '');
  await builderSettled(phone);
  await expect(dexterity).toHaveValue(highest ?? '');
  await expect(strength).toHaveValue(lowest ?? '');
  await expectAccessible(phone);
});

test('the GM resizes the sample’s grid and lays a picture under it', async ({ table, laptop: gm }) => {
  await openSample(gm, table, 'fofl');
  await button(gm, 'Start the fight').click();
  await expect(gm.getByRole('region', { name: 'This turn' })).toBeVisible();
  await expectAccessible(gm);
  await button(gm, 'Edit the grid').click();
  await button(gm, 'Size and picture…').click();
  const chooser = gm.getByLabel('Picture', { exact: true });
  await chooser.setInputFiles({ name: 'notes.png', mimeType: 'image/png', buffer: Buffer.from('notes') });
  await expect(gm.getByText('notes.png is not a picture')).toBeVisible();
  await chooser.setInputFiles({ name: 'map.png', mimeType: 'image/png', buffer: await gm.screenshot() });
  await expect(gm.getByRole('img', { name: 'What lies under the grid' })).toHaveJSProperty('naturalWidth', 1440);
  await gm.getByLabel('Squares across').fill('28');
  await gm.getByLabel('Squares down').fill('20');
  await expectAccessible(gm);
  await confirm(gm, 'Done');
  await expect(square(gm, 'AB20')).toBeAttached();
  await expect(gm.getByRole('grid').locator('..')).toHaveCSS('background-image', /backdrop/);
  await expectAccessible(gm);
});
