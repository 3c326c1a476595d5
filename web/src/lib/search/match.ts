/** Letters whose mark is part of the letter, and so survives taking accents off. */
const PLAIN_LETTERS: Record<string, string> = { ł: 'l', ø: 'o', đ: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe', '’': "'" };

export function fold(text: string): string {
  const bare = text.toLowerCase().normalize('NFKD').replace(/\p{M}/gu, '');
  return [...bare].map((letter) => PLAIN_LETTERS[letter] ?? letter).join('');
}

/**
 * The things that hold every word of the query, whatever the case or accents. Names that begin with it come first,
 * then other names, then those that match only in their other words. Ties keep their order.
 */
export function finder<Thing>(
  things: Thing[],
  read: (thing: Thing) => [name: string, ...rest: string[]],
): (query: string) => Thing[] {
  const index = things.map((thing) => ({ thing, name: fold(read(thing)[0]), all: fold(read(thing).join(' ')) }));
  return (query) => {
    const wanted = fold(query).trim();
    const holds = (text: string) => wanted.split(/\s+/).every((word) => text.includes(word));
    const rank = (name: string) => (name === wanted ? 0 : name.startsWith(wanted) ? 1 : holds(name) ? 2 : 3);
    const found = index.filter(({ all }) => holds(all));
    return found.sort((a, b) => rank(a.name) - rank(b.name)).map(({ thing }) => thing);
  };
}
