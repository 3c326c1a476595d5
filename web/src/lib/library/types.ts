import type { components } from '$lib/api/schema';

type Schemas = components['schemas'];

export type Change = Schemas['LibraryChange'];
export type EntryFate = Schemas['EntryFate'];
export type FormField = Schemas['FormField'];
export type FormOption = Schemas['FormOption'];
export type FormSection = Schemas['FormSection'];
export type Forms = Schemas['Forms'];
export type HouseRule = Schemas['HouseRule'];
export type LibraryEntry = Schemas['LibraryEntry'];
export type LibraryView = Schemas['LibraryView'];
export type PackFile = Schemas['PackFile'];
export type PackView = Schemas['PackView'];
export type Preview = Schemas['Preview'];
export type Shape = Schemas['FormShape'];
export type Slip = Schemas['Slip'];
export type Tryout = Schemas['Tryout'];

/** An entry, or a table within one, as a pack has it. */
export type Fields = Record<string, unknown>;
