// The runtimes that `--runtime` names.

const BROWSERS = ['chromium', 'firefox'];

/** A name that has a version, such as `node 26.10.0`, belongs to the family of its first word. */
export const familyOf = (runtime: string): string => runtime.split(' ')[0];

export const isBrowser = (runtime: string): boolean => BROWSERS.includes(runtime);

/**
 * `node` is the Node that is running, and `installable` are the other releases of Node, Bun and
 * Deno. The start of a version is enough, and the space is optional: `node26`.
 */
export function runtimeIn(
  { runtime, browser }: { readonly runtime?: string; readonly browser?: boolean },
  installable: readonly string[],
): string {
  if (browser && runtime !== undefined) throw new Error('--browser takes no --runtime');
  const word = runtime ?? (browser ? 'chromium' : 'node');
  const known = ['node', ...installable, ...BROWSERS];
  const short = (name: string): string => `${name.toLowerCase().replace(/[ @-]/, '')}.`;
  const found = known.find((name) => short(name).startsWith(short(word)));
  if (found) return found;
  throw new Error(`--runtime "${word}" is none of those here: ${known.join(', ')}`);
}
