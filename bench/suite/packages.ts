// The peers' npm packages. None comes with brwhash, so the host says where to find them.
import type { PORTABLE_MODULES } from './libraries/modules.js';

type Portable = typeof PORTABLE_MODULES;

type Modules = { [Name in keyof Portable]: Awaited<ReturnType<Portable[Name]>> } & {
  '@napi-rs/blake-hash': typeof import('@napi-rs/blake-hash');
  'cookie-signature': { default: typeof import('cookie-signature') };
  esbuild: typeof import('esbuild');
  'fast-jwt': typeof import('fast-jwt');
  'sodium-native': typeof import('sodium-native');
};

export interface Packages {
  /** If it fails, the peer is skipped, with the error's message as the reason. */
  readonly load: (specifier: string) => Promise<unknown>;
  readonly versionOf: (name: string) => string | null;
}

let packages: Packages;

/** A host calls this before it runs a heat. */
export function usePackages(found: Packages): void {
  packages = found;
}

export class MissingPackage extends Error {}

export const load = <Name extends keyof Modules>(specifier: Name): Promise<Modules[Name]> =>
  packages.load(specifier).catch(({ message }: Error) => {
    throw new MissingPackage(message);
  }) as Promise<Modules[Name]>;

/** A function stands for a package's version, which only the host knows. */
export type Version = string | null | (() => string | null);

export const versionOf =
  (name: string): Version =>
  () =>
    packages.versionOf(name);

/** For a page, whose bundler must see each import. */
export const packagesIn = (
  modules: Readonly<Record<string, () => Promise<unknown>>>,
  versions: Readonly<Record<string, string>> = {},
): Packages => ({
  async load(specifier) {
    if (Object.hasOwn(modules, specifier)) return modules[specifier]();
    throw new Error(`the option modules has no "${specifier}"`);
  },
  versionOf: (name) => versions[name] ?? null,
});

export async function loadSodium() {
  const { default: sodium } = await load('libsodium-wrappers-sumo');
  await sodium.ready;
  return sodium;
}
