/** A die seen from above, in a box of 100 by 100. `face` is the side that bears the number. */
export interface DieShape {
  outline: string;
  face: string;
  edges: string;
  /** Where the middle of the number sits, and its size at one or two digits. */
  y: number;
  size: number;
}

const cube: DieShape = {
  outline: 'M20 10h60q10 0 10 10v60q0 10-10 10H20q-10 0-10-10V20q0-10 10-10z',
  face: 'M24 18h52q6 0 6 6v52q0 6-6 6H24q-6 0-6-6V24q0-6 6-6z',
  edges: '',
  y: 50,
  size: 48,
};

const kite: DieShape = {
  outline: 'M50 3 96 44v18L50 97 4 62V44z',
  face: 'M50 3 81 62 50 79 19 62z',
  edges: 'M4 62h15M81 62h15M50 79v18',
  y: 52,
  size: 37,
};

const round: DieShape = {
  outline: 'M50 5a45 45 0 1 0 0 90a45 45 0 1 0 0-90z',
  face: 'M50 14a36 36 0 1 0 0 72a36 36 0 1 0 0-72z',
  edges: '',
  y: 50,
  size: 42,
};

const bySides: Record<number, DieShape> = {
  4: { outline: 'M50 6 97 89H3z', face: 'M50 21 84 81H16z', edges: 'M50 6v15M97 89 84 81M3 89l13-8', y: 61, size: 40 },
  6: cube,
  8: { outline: 'M50 3 91 26v48L50 97 9 74V26z', face: 'M50 3 91 74H9z', edges: '', y: 51, size: 42 },
  10: kite,
  12: {
    outline: 'M50 3 78 12 95 35v30L78 88 50 97 22 88 5 65V35L22 12z',
    face: 'M50 16 82 39 70 78H30L18 39z',
    edges: 'M50 3v13M95 35 82 39M78 88 70 78M22 88l8-10M5 35l13 4',
    y: 51,
    size: 39,
  },
  20: {
    outline: 'M50 2 93 26v48L50 98 7 74V26z',
    face: 'M50 15 84 72H16z',
    edges: 'M50 2v13M7 26 50 15 93 26 84 72 50 98 16 72zM7 74l9-2M93 74l-9-2',
    y: 54,
    size: 35,
  },
  100: {
    outline: round.outline,
    face: 'M36 17h28L83 36v28L64 83H36L17 64V36z',
    edges: 'M36 17 33 8M64 17l3-9M83 36l9-3M83 64l9 3M64 83l3 9M36 83l-3 9M17 64l-9 3M17 36l-9-3',
    y: 50,
    size: 42,
  },
};

/** Dice with no familiar shape, such as a d3, are drawn as a counter. */
export const dieShape = (sides: number | 'fate'): DieShape => (sides === 'fate' ? cube : (bySides[sides] ?? round));
