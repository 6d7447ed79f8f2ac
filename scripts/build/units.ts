// The translation units of native/sources.json, for the builds that do not go through node-gyp.
import { inTools, outputPath, readText } from '../shell.js';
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
  readText('native/sources.json'),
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

/** The groups that are built for a native architecture. */
export const groupsFor = (arch: string): Group[] =>
  list.targets.filter((group) => ['any', 'native', arch].includes(group.arch));

const unitsOf = (sources: readonly string[], flags: readonly string[]): Unit[] =>
  sources.map((source) => ({ source: `native/${source}`, flags }));

export const libraryUnits = (arch: string): Unit[] =>
  groupsFor(arch).flatMap(({ sources, cflags }) =>
    unitsOf(sources, [...baseFlags(arch), ...cflags]),
  );

/** Without the library's. `os` is GYP's name, such as `linux`. */
export const addonUnits = (os: string, arch: string): Unit[] =>
  unitsOf(
    [...variable('addon_files'), ...variable(`addon_${os}_files`)],
    [...baseFlags(arch), ...variable('addon_flags'), ...NODE_API],
  );

/** Compiles into .tools/objects/FOLDER, and returns the objects' paths. */
export function compileAll(units: Unit[], folder: string, compile: Compiler): Promise<string[]> {
  const objects = units.map(async ({ source, flags }) => {
    const object = outputPath(inTools('objects', folder, `${source}.o`));
    const language = source.endsWith('.cc') ? LANGUAGE : [];
    await compile([...flags, ...language, '-c', `../${source}`, '-o', object]);
    return object;
  });
  return Promise.all(objects);
}
