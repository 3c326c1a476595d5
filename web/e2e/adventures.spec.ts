import { expect, expectAccessible, LAPTOP, test } from './support';
import { Evening } from './support/evening';
import { levelUp } from './support/heroes';
import { button, confirm, goTo, log } from './support/play';

function card(page, title) {
  return page.getByRole('region', { name: title, exact: true });
}

async function takeFromTheParty(phone, thing) {
  await goTo(phone, 'Camp');
  await phone.getByRole('tab', { name: 'Share' }).click();
  await button(phone, `Take ${thing}`).click();
  await confirm(phone, 'Take');
}

test('P9: The Long Vigil, from the guild hall to Candle Night', async ({ table, laptop: gm, phone, device }) => {
  const evening = await Evening.begin(table, gm, phone, 'hoe', 'Brannoch Dunn');
  await expectAccessible(gm);
  await evening.pressAll('Bring out the dummies', 'Start the practice bout');
  await gm.getByText("Your notes for The Wayfarers' Hall").click();
  await expectAccessible(gm);
  await evening.winAnyFight(7);
  await evening.pressAll('Put the dummies away', 'Next: The job');
  await evening.expectKept('Orrin', 'Reeve', 'Night Rounds', 'The Three Who Came Back');

  await evening.pressAll('They take the job', 'Next: The reeve', 'Talk with the reeve');
  await evening.press('Bargain', undefined, phone);
  await evening.pressAll('He comes clean', 'Next: Market day', 'They promise to find the bees');
  await goTo(phone, 'Journal');
  await expect(phone.getByRole('heading', { name: 'The Star' })).toBeVisible();
  await goTo(phone, 'Camp');
  await evening.press("Haggle for today's discount", undefined, phone);
  await evening.press('Buy Trail Rations', undefined, phone);
  await goTo(phone, 'My turn');
  await evening.press('Next: The abbey road');
  await evening.press("Set out for Saint Orrin's Abbey", /^By wagon/);
  await expect(card(phone, "To Saint Orrin's Abbey")).toBeVisible();
  await expectAccessible(gm);
  await evening.travel();
  await evening.pressAll('Next: The gate and the garden', 'They have reached the abbey');
  await evening.expectKept('The gatehouse');

  await evening.press('Enter The gatehouse');
  await expect(card(phone, 'The gatehouse')).toContainText('1 way not yet taken');
  await expect(card(gm, 'A Pot of Hot Tallow')).toContainText('A trap that nobody has found');
  await expectAccessible(gm);
  await evening.expectKept('Hot Tallow', 'The cloister', 'Wax Sister', 'these people were shut in');
  await evening.press('Search for traps', undefined, phone);
  await expectAccessible(phone);
  if (await evening.isOffered('Risk it')) await evening.press('Spring it', /^Brannoch/);
  await evening.pushOn('Enter The cloister');
  await evening.pressAll("They find Wren's hive", 'Next: The infirmary', 'Enter The infirmary');
  await evening.expectKept('sooty brass rod', 'Grey Blanket', 'Learn why the gate was barred');
  await evening.pushOn('Open the chest', /^Brannoch/);
  await takeFromTheParty(phone, 'A sooty brass rod');
  await phone.getByRole('tab', { name: 'Workshop' }).click();
  await card(phone, 'Gear').getByText('A sooty brass rod', { exact: true }).click();
  await expectAccessible(phone);
  await evening.expectKept('The Snuffer', 'RELIEVES THE WATCH', 'keep off Gutter Cough');
  await evening.press('Identify', undefined, phone);
  await expect(button(phone, 'Identify').and(phone.locator(':not([aria-disabled])'))).toHaveCount(0);
  await goTo(phone, 'My turn');

  await evening.pressAll('They find the letter', 'Next: The chandlery', 'Back to The cloister');
  await evening.pushOn('Enter The chandlery');
  await evening.pressAll('They wake the sleepers', 'They rest until morning', 'Next: Mother Taper', 'Enter The chapel');
  await evening.pressAll('She rises', 'Talk with her', 'She falters', 'Start the fight');
  const television = await gm.context().newPage();
  await television.goto(`${gm.url()}/screen`);
  await expect(television.getByRole('list', { name: 'Order of turns', includeHidden: true })).toContainText(
    'Mother Taper',
  );
  await expectAccessible(television);
  await television.close();
  await evening.winAnyFight(7);
  await evening.pressAll('Next: The watch is relieved', 'The flame goes out', 'Go outside');
  await evening.press('Set out for Tallowby', /^On foot, skipping/);
  await evening.pressAll('Next: Candle Night', 'Wren gets her bees', 'The reeve pays', 'They tell the town');
  await evening.pressAll('Give the reward', 'Put the guide away');
  await goTo(phone, 'Sheet');
  await levelUp(phone);
  await evening.expectKept('The truth:', 'tick these objectives', 'his ear has run', 'The hive is in the cloister');

  await goTo(phone, 'Journal');
  await phone.getByRole('tab', { name: 'Recaps' }).click();
  const saved = phone.waitForEvent('download');
  await button(phone, 'Take it home').click();
  const home = await device(LAPTOP);
  const file = test.info().outputPath('home.html');
  await (await saved).saveAs(file);
  await table.kill();
  await home.goto(`file://${file}`);
  await expect(home.getByRole('heading', { name: 'Brannoch Dunn' }).first()).toBeVisible();
  await expect(home.getByText('The Three Who Came Back').first()).toBeVisible();
  await expectAccessible(home);
});

test('P9: Dinner at Wickham Hall, from the guild hall to the cure', async ({ table, laptop: gm, phone }) => {
  const evening = await Evening.begin(table, gm, phone, 'fofl', 'Hildra');
  await evening.pressAll('Bring out the dummies', 'Begin the practice bout');
  await evening.winAnyFight(7);
  await evening.pressAll('Put the dummies away', 'Go outside', 'Next: Nether Tallow');
  await evening.expectKept('Tobin', 'Dripp');
  await evening.pressAll('The Warden gives the job', 'Talk to Alderman Dripp');
  await evening.press('Bargain', undefined, phone);
  await evening.pressAll('Dripp confesses', 'End the talk', 'Mother Sallow asks a favour');
  await evening.pressAll('Next: The moor road', 'Take the moor road');
  await evening.travel();
  await evening.pressAll('Next: The Hall', 'Go in');
  await expect(card(phone, 'The cloakroom')).toBeVisible();
  await expectAccessible(gm);
  await expectAccessible(phone);
  await evening.expectKept('pantry', 'long gallery', 'Pale Footman', 'Lady Wickham');

  await evening.press('The coats part');
  await evening.pushOn("Enter The butler's pantry");
  await evening.pushOn('Open the chest', /^Hildra/);
  await evening.press('Back to The cloakroom');
  await evening.pushOn('Enter The long gallery');
  await evening.press('Next: Before dinner');
  await evening.pushOn('Enter The glasshouse');
  await evening.pushOn('Open the chest', /^Hildra/);
  await evening.pressAll('Back to The long gallery', 'Rest until dinner', 'Next: Dinner is served');
  await evening.pressAll('Enter The dining room', 'Lady Wickham receives', 'She sends for the soup', 'Start the fight');
  await expectAccessible(gm);
  await evening.winAnyFight(6);
  await evening.pressAll('Next: The last guest', 'Tobin dies');
  await expect(log(gm).getByText('Tobin Reed will rise')).toBeInViewport();
  await evening.press('Open the chest', undefined, phone);
  await evening.press('Carry him home');
  await expect(log(phone)).toContainText('Tobin Reed wakes, a Vampire Sire');
  await evening.expectKept('will rise on', 'Make him mortal again', 'has never ordered any food', 'is a vampire. She');
  await evening.pressAll('Next: Home by candlelight', 'Mother Sallow unchains the bark', 'Tobin drinks the cure');
  await evening.pressAll(
    'Mother Sallow pays for the flower',
    'The Warden pays',
    'Give the reward',
    'Put the guide away',
  );
  await goTo(phone, 'Sheet');
  await levelUp(phone);
});

test('H72, H73: a GM draws a place with a room and a road, and the table chats', async ({
  table,
  laptop: gm,
  phone,
}) => {
  const evening = await Evening.begin(table, gm, phone, 'hoe', 'Brannoch Dunn');
  await goTo(gm, 'Prepare');
  await gm.getByRole('link', { name: 'Places and roads' }).click();
  await button(gm, 'New place').click();
  await gm.getByRole('dialog').getByLabel('Name').fill('Crow Mill');
  await confirm(gm, 'Save');
  await expectAccessible(gm);
  await button(card(gm, 'Crow Mill'), 'Room').click();
  await gm.getByRole('dialog').getByLabel('Name').fill('The loft');
  await expectAccessible(gm);
  await confirm(gm, 'Save');
  await button(card(gm, 'Crow Mill'), 'Road').click();
  await gm.getByRole('dialog').getByLabel('To').first().selectOption({ label: "The Wayfarers' Hall" });
  await gm.getByRole('spinbutton', { name: 'Days on foot' }).fill('2');
  await expectAccessible(gm);
  await confirm(gm, 'Save');
  await goTo(gm, 'Table');
  await evening.expectKept('Crow Mill');
  await evening.press('Set out for Crow Mill');
  await evening.travel();
  await evening.press('Enter The loft');
  await expect(card(phone, 'The loft')).toBeVisible();

  for (const page of [gm, phone]) {
    await goTo(page, 'Journal');
    await page.getByRole('tab', { name: 'Chat' }).click();
  }
  await phone.getByRole('textbox').fill('<b>Is it haunted?</b>');
  await phone.keyboard.press('Enter');
  await expect(gm.getByText('<b>Is it haunted?</b>')).toBeVisible();
  await expectAccessible(phone);
});
