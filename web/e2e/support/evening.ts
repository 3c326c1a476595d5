import { expect, type Page } from '@playwright/test';
import { joinAs } from './heroes';
import { overhear } from './overhear';
import { button, confirm, goTo, invitation, openSample } from './play';
import type { Table } from './table';

interface Card {
  name: string;
  side: string;
  life: string;
}

interface TableView {
  fight: object | null;
  spoils: object | null;
  cards: Card[];
  questions: { yours: boolean; prompt: string }[];
  prompts: { title: string; offers: { label: string; barred: string | null }[] }[];
}

/** A GM and one player at a game's sample adventure. The dice are the program's, so each move looks before it leaps. */
export class Evening {
  private constructor(
    readonly gm: Page,
    readonly phone: Page,
    readonly heard: () => Promise<string>,
  ) {}

  static async begin(table: Table, gm: Page, phone: Page, game: 'hoe' | 'fofl', hero: string): Promise<Evening> {
    const evening = new Evening(gm, phone, overhear(phone));
    await openSample(gm, table, game, 'Play the sample adventure');
    await joinAs(phone, await invitation(gm), 'Ann');
    await button(phone, new RegExp(`^Play ${hero}`)).click();
    await expect(phone.getByRole('heading', { level: 1, name: hero })).toBeVisible();
    await goTo(phone, 'My turn');
    return evening;
  }

  /** How things stand for the GM, to choose the next button by. */
  async #look(): Promise<TableView> {
    const path = new URL(this.gm.url()).pathname.replace(/^\/c\/([^/]+).*/, '/api/campaigns/$1');
    return this.gm.evaluate(async (path) => (await (await fetch(path)).json()).table, path);
  }

  /** Waits for the table to accept what `act` sends, and takes the first option of whatever that asks. */
  async #send(page: Page, act: () => Promise<void>): Promise<void> {
    const answered = page.waitForResponse(
      (it) => it.request().method() === 'POST' && /\/(commands|answers)$/.test(it.url()),
    );
    await act();
    const response = await answered;
    expect(response.ok(), await response.text()).toBe(true);
    const [question] = (await this.#look()).questions;
    if (!question) return;
    const asked = question.yours ? this.gm : this.phone;
    await this.#send(asked, () =>
      asked.getByRole('group', { name: question.prompt }).locator('.choice').first().click(),
    );
  }

  /** Presses a button and, where it asks who or how, picks `way`. */
  press(label: string | RegExp, way?: string | RegExp, page = this.gm): Promise<void> {
    return this.#send(page, async () => {
      await button(page, label).first().click();
      if (way) await confirm(page, way);
    });
  }

  async pressAll(...labels: string[]): Promise<void> {
    for (const label of labels) await this.press(label);
  }

  async isOffered(label: string): Promise<boolean> {
    const offers = (await this.#look()).prompts.flatMap((prompt) => prompt.offers);
    return offers.some((offer) => offer.label === label && !offer.barred);
  }

  /** Plays a few turns of any fight under way, ends it by wounding the foes, and gives the reward. */
  async winAnyFight(turns = 0): Promise<void> {
    for (let turn = 0; turn < turns && (await this.#look()).fight; turn++) await this.press('Play it for me');
    for (let table = await this.#look(); table.fight; table = await this.#look()) {
      await button(this.gm, 'Wound').click();
      const dialog = this.gm.getByRole('dialog');
      await dialog.getByRole('spinbutton').fill('900');
      const foe = table.cards.find(({ side, life }) => side === 'foes' && life === 'standing');
      await button(dialog, 'All foes')
        .or(button(dialog, foe?.name ?? ''))
        .last()
        .click();
      await this.#send(this.gm, () => confirm(this.gm, 'Wound'));
    }
    for (const { life, side } of (await this.#look()).cards) {
      if (life === 'fallen' && side === 'party') await this.press('Revive…', 'Revive');
    }
    if ((await this.#look()).spoils) await this.press('Give the reward');
  }

  async travel(): Promise<void> {
    while (await this.isOffered('Make camp')) {
      await this.press(/^(Travel a day|Arrive at .*)$/);
      await this.winAnyFight();
    }
  }

  /** Presses until it is done, through any trap that springs and any fight that follows. */
  async pushOn(label: string, way?: RegExp): Promise<void> {
    while (await this.isOffered(label)) {
      await this.press(label, way);
      await this.winAnyFight();
    }
  }

  /** The player has been sent none of these words so far. */
  async expectKept(...secrets: string[]): Promise<void> {
    const heard = await this.heard();
    expect(heard).toContain('"prompts"');
    expect(secrets.filter((secret) => heard.includes(secret))).toEqual([]);
  }
}
