/** With a true minus sign. */
export const plain = (number: number) => String(number).replace('-', '−');

export const withSign = (number: number) => (number < 0 ? plain(number) : `+${number}`);

export const listed = (names: string[]) => new Intl.ListFormat('en-GB').format(names);
