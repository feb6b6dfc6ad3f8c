// Fails the type check unless the script's functions take and return just the fields that Go declares for them.
// The error names the field, as in "readMenu returns .options[].name: string".

import type { GoField, GoFunction } from './fields.ts';
import type { exposed } from './js/main.js';

/** Each string, number and boolean within a type, by its path. */
type Fields<T, Path extends string> = unknown extends T
  ? `${Path}: unknown`
  : T extends null | undefined | void
    ? never
    : T extends string
      ? `${Path}: string`
      : T extends number
        ? `${Path}: number`
        : T extends boolean
          ? `${Path}: boolean`
          : T extends readonly (infer Item)[]
            ? Fields<Item, `${Path}[]`>
            : { [Key in keyof T & string]: Fields<T[Key], `${Path}.${Key}`> }[keyof T & string];

type Script = typeof exposed;

type ScriptField = {
  [Name in GoFunction]:
    | Fields<Parameters<Script[Name]>[number], `${Name} takes `>
    | Fields<Awaited<ReturnType<Script[Name]>>, `${Name} returns `>;
}[GoFunction];

type None<Extra extends never> = Extra;

export type OnlyInGo = None<Exclude<GoField, ScriptField>>;
export type OnlyInScript = None<Exclude<ScriptField, GoField>>;
