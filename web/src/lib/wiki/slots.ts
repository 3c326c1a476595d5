import { isOfTheGame } from './subjects.svelte';

/** An emptied element of a page, for a component to fill. */
export interface Slot {
  kind: 'link' | 'stat block' | 'roll';
  element: Element;
  /** A title, or dice. */
  target: string;
  label: string;
}

/** Dice as prose has them. Whether they can be rolled is the server's to say. */
const DICE = /(?<![\p{L}\p{N}#/])(\d{0,2}d(?:4|6|8|10|12|20|100)(?: ?[+-] ?\d{1,3}\b)?)(?![\p{L}\p{N}])/u;

function markDice(box: Element) {
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  const texts: Text[] = [];
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const text of texts.filter((it) => DICE.test(it.data) && !it.parentElement?.closest('a, code, pre, .roll'))) {
    const roll = (dice: string) =>
      Object.assign(document.createElement('span'), { className: 'roll', textContent: dice });
    text.replaceWith(...text.data.split(DICE).map((part, index) => (index % 2 ? roll(part) : part)));
  }
}

/** Readies the server's HTML: points its links at `base`, lets wide tables scroll, and makes room for the game. */
export function makeSlots(box: Element, base: string): Slot[] {
  const slots: Slot[] = [];
  const hollow = (kind: Slot['kind'], old: Element, target: string) => {
    const element = document.createElement(kind === 'stat block' ? 'div' : 'span');
    slots.push({ kind, element, target, label: old.textContent ?? '' });
    old.replaceWith(element);
  };
  markDice(box);
  for (const link of box.querySelectorAll<HTMLAnchorElement>('a[href^="?page="]')) {
    const title = new URLSearchParams(link.search).get('page')?.replaceAll('_', ' ') ?? '';
    if (isOfTheGame(title)) hollow(link.parentElement?.matches('.stat-block') ? 'stat block' : 'link', link, title);
    else link.href = base + link.search + link.hash;
  }
  for (const roll of box.querySelectorAll('.roll:not(a *, .roll *)')) hollow('roll', roll, roll.textContent ?? '');
  for (const table of box.querySelectorAll('table:not(table *)')) {
    const scroller = Object.assign(document.createElement('div'), { className: 'scroller', tabIndex: 0 });
    table.replaceWith(scroller);
    scroller.append(table);
  }
  return slots;
}
