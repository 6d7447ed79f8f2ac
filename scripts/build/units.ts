// The translation units of native/sources.json, for the builds that do not go through node-gyp.
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { root, toolsDirectory } from '../shell.js';
import type { Compiler } from '../tools/commands.js';

interface Group {
  readonly target_name: string;
  /** One of Node's names, `wasm`, `native` for all but Wasm, or `any`. */
  readonly arch: string;
  readonly sources: readonly string[];
  readonly cflags: readonly string[];
}

export interface Unit {
  readonly source: string;
  /** Paths in them start from a folder directly below the project's root, as under node-gyp. */
  readonly flags: readonly string[];
}

const list: { variables: Record<string, string[] | undefined>; targets: Group[] } = JSON.parse(
  readFileSync(join(root, 'native/sources.json'), 'utf8'),
);
const variable = (name: string): string[] => list.variables[name] ?? [];

/** What node-gyp adds for C++. */
export const LANGUAGE = ['-std=gnu++17', '-fno-exceptions', '-fno-rtti'];

export const NODE_API = ['node-addon-api', 'node-api-headers/include'].map(
  (folder) => `-isystem../node_modules/${folder}`,
);

export const baseFlags = (arch: string): string[] => [
  ...variable('flags'),
  ...variable(`${arch}_flags`),
  '-fPIC',
  '-I../native',
];

export const groupFlags = (name: string): readonly string[] =>
  list.targets.flatMap((group) => (group.target_name === name ? group.cflags : []));

export const groupsFor = (arch: string): Group[] =>
  list.targets.filter((group) => ['any', arch, arch !== 'wasm' && 'native'].includes(group.arch));

const unitsOf = (sources: readonly string[], flags: readonly string[]): Unit[] =>
  sources.map((source) => ({ source: `native/${source}`, flags }));

export const libraryUnits = (arch: string): Unit[] =>
  groupsFor(arch).flatMap(({ sources, cflags }) =>
    unitsOf(sources, [...baseFlags(arch), ...cflags]),
  );

/** With the library's. `os` is GYP's name, such as `linux`. */
export const addonUnits = (os: string, arch: string): Unit[] => [
  ...unitsOf(
    [...variable('addon_files'), ...variable(`addon_${os}_files`)],
    [...baseFlags(arch), ...variable('addon_flags'), ...NODE_API],
  ),
  ...libraryUnits(arch),
];

/** Compiles into .tools/objects/FOLDER, and gives the objects' paths. Assembly and C get no `forCpp`. */
export const compileAll = (
  units: readonly Unit[],
  folder: string,
  compile: Compiler,
  forCpp: readonly string[],
): Promise<string[]> =>
  Promise.all(
    units.map(async ({ source, flags }) => {
      const object = join(toolsDirectory, 'objects', folder, `${source}.o`);
      mkdirSync(dirname(object), { recursive: true });
      await compile([
        ...flags,
        ...(source.endsWith('.cc') ? forCpp : []),
        '-c',
        `../${source}`,
        '-o',
        object,
      ]);
      return object;
    }),
  );
