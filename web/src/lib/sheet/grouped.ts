/** Items under their headings, in the order in which each heading first appears. */
export function grouped<Item extends { group: string }>(items: Item[]): { title: string; items: Item[] }[] {
  const titles = [...new Set(items.map((item) => item.group))];
  return titles.map((title) => ({ title, items: items.filter((item) => item.group === title) }));
}
