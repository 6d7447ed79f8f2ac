// The runtimes that `--runtime` names.

export const FAMILIES = ['node', 'bun', 'deno'] as const;
export type Family = (typeof FAMILIES)[number];

export const RUNNING: Family = 'Bun' in globalThis ? 'bun' : 'Deno' in globalThis ? 'deno' : 'node';

export const BROWSERS = ['chromium', 'firefox'];

/** A name that has a version, such as `node 26.10.0`, belongs to the family of its first word. */
export const familyOf = (runtime: string): string => runtime.split(' ')[0];

export const isBrowser = (runtime: string): boolean => BROWSERS.includes(runtime);

/** The start of a version is enough, and the space is optional: `node26`. */
export function runtimeIn(word: string, known: readonly string[]): string {
  const short = (name: string): string => `${name.toLowerCase().replace(/[ @-]/, '')}.`;
  const found = known.find((name) => short(name).startsWith(short(word)));
  if (found) return found;
  const hint = isBrowser(word.toLowerCase())
    ? '. In a browser, use brwhash/bench from a page.'
    : '';
  throw new Error(`--runtime "${word}" is none of those here: ${known.join(', ')}${hint}`);
}
