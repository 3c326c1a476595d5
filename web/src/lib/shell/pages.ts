import type { LiveRoom } from '$lib/room/room.svelte';
import type { LucideIcon } from '@lucide/svelte';
import BookOpen from '@lucide/svelte/icons/book-open';
import ChartColumn from '@lucide/svelte/icons/chart-column';
import Library from '@lucide/svelte/icons/library';
import Map from '@lucide/svelte/icons/map';
import NotebookText from '@lucide/svelte/icons/notebook-text';
import Scale from '@lucide/svelte/icons/scale';
import ScrollText from '@lucide/svelte/icons/scroll-text';
import Swords from '@lucide/svelte/icons/swords';
import Tent from '@lucide/svelte/icons/tent';
import UserPlus from '@lucide/svelte/icons/user-plus';
import Users from '@lucide/svelte/icons/users';

export interface Page {
  label: string;
  href: string;
  icon: LucideIcon;
  /** A phone keeps it under More. */
  aside?: boolean;
}

/** The pages this viewer moves between, the main one first. */
export function pagesOf(room: LiveRoom): Page[] {
  const href = `/c/${room.id}`;
  const shared = [
    { label: 'Party', href: `${href}/party`, icon: Users },
    { label: 'Camp', href: `${href}/camp`, icon: Tent },
    { label: 'Journal', href: `${href}/journal`, icon: BookOpen },
    { label: 'Wiki', href: `${href}/wiki`, icon: NotebookText, aside: true },
    { label: 'Odds', href: `${href}/odds`, icon: ChartColumn, aside: true },
    { label: 'Library', href: `${href}/library`, icon: Library, aside: true },
  ];
  if (room.isGm) {
    const table = room.table.fight ? { label: 'Fight', href, icon: Swords } : { label: 'Table', href, icon: Map };
    return [table, { label: 'Prepare', href: `${href}/prepare`, icon: Scale }, ...shared];
  }
  const [hero] = room.heroes;
  if (!hero && !room.viewAs) {
    const standsIn = room.table.cards.some((card) => card.yours);
    const pick = { label: 'Pick a hero', href: `${href}/pick`, icon: UserPlus };
    return [...(standsIn ? [{ label: 'My turn', href, icon: Swords }] : []), pick, ...shared];
  }
  const sheet = hero ? [{ label: 'Sheet', href: `${href}/sheet/${hero.id}`, icon: ScrollText }] : [];
  return [{ label: 'My turn', href, icon: Swords }, ...sheet, ...shared];
}
