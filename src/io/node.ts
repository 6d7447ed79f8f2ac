// Loads Node's modules without a static import, which a bundler for browsers would refuse.
import { importBuiltin } from '#import';

interface Modules {
  fs: typeof import('node:fs');
  'fs/promises': typeof import('node:fs/promises');
  net: typeof import('node:net');
  'timers/promises': typeof import('node:timers/promises');
  tty: typeof import('node:tty');
}

/** Bun and Deno have Node's modules too, and report a Node version as well as their own. */
export function runtimeName(): 'node' | 'bun' | 'deno' | undefined {
  const versions = globalThis.process?.versions;
  return (['bun', 'deno', 'node'] as const).find((name) => versions?.[name] !== undefined);
}

export async function nodeModule<Name extends keyof Modules>(name: Name): Promise<Modules[Name]> {
  if (runtimeName() === undefined) throw new Error(`this runtime has no node:${name}`);
  const specifier = 'node:'.concat(name);
  const builtin = globalThis.process.getBuiltinModule?.(specifier) ?? importBuiltin(specifier);
  return builtin as Modules[Name] | Promise<Modules[Name]>;
}
