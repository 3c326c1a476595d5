import { createContext } from 'svelte';
import type { Fields, FormField, FormOption, Forms, Shape } from '../types';

export const [useForms, setForms] = createContext<() => Forms>();

const isTable = (value: unknown): value is Fields => !!value && typeof value === 'object' && !Array.isArray(value);

export const asTable = (value: unknown): Fields => (isTable(value) ? value : {});
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const without = (table: Fields, key: string): Fields =>
  Object.fromEntries(Object.entries(table).filter(([each]) => each !== key));

/** It holds other fields, and so takes a whole row. */
export const isCompound = ({ is }: Shape) => ['list', 'map', 'record', 'step'].includes(is);

/** In a form, a field that is on show and empty holds null. A pack leaves it out. */
export function tidied(table: Fields): Fields {
  const isFilled = (value: unknown) => value !== null && value !== undefined && value !== '';
  const tidy = (value: unknown): unknown =>
    Array.isArray(value) ? value.filter(isFilled).map(tidy) : isTable(value) ? tidied(value) : value;
  return Object.fromEntries(Object.entries(table).flatMap(([key, it]) => (isFilled(it) ? [[key, tidy(it)]] : [])));
}

export function optionsOf(forms: Forms, menus: string[]): FormOption[] {
  const options = menus.flatMap((menu) => forms.menus[menu] ?? []);
  return [...new Map(options.map((option) => [option.value, option])).values()];
}

/** What a field holds when it is added. */
export function startOf(forms: Forms, field: FormField): unknown {
  return field.start ?? (field.shape.is === 'switch' ? !field.default : blankOf(forms, field.shape));
}

export function blankOf(forms: Forms, shape: Shape): unknown {
  if (shape.is === 'record') return blankRecord(forms, shape.record);
  if (shape.is === 'list') return [];
  return shape.is === 'map' ? {} : shape.is === 'switch' ? false : null;
}

export function blankRecord(forms: Forms, record: string): Fields {
  const fields = (forms.records[record] ?? []).filter((it) => it.required || (it.shown && it.start !== null));
  return Object.fromEntries(fields.map((field) => [field.key, field.start ?? blankOf(forms, field.shape)]));
}
