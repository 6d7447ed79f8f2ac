// The choice as part of the page's address. It is in the hash, so it needs no server.

/** Each is also the id of a checkbox. */
export const FLAGS = [
  'every-run',
  'every-job',
  'every-backend',
  'only-losses',
  'only-changes',
] as const;

export const FIELDS = [
  ...(['view', 'run', 'job', 'size', 'output', 'before', 'after', 'function', 'sort'] as const),
  ...FLAGS,
];

export type Field = (typeof FIELDS)[number];
export type Address = { readonly [field in Field]?: string | undefined };

/** An address leaves out a field that has this value. */
export const DEFAULTS = { view: 'result', output: 'new', function: 'mac' } as const;

export function hashOf(address: Address): string {
  const pairs = FIELDS.flatMap((field) => {
    const value = address[field];
    return value === undefined || value === (DEFAULTS as Address)[field] ? [] : [[field, value]];
  });
  return `#${new URLSearchParams(pairs)}`;
}

/** `unknown` has the names that are not fields. */
export function readAddress(): { named: Address; unknown: string[] } {
  const pairs = [...new URLSearchParams(location.hash.slice(1))];
  const isKnown = ([name]: string[]): boolean => FIELDS.includes(name as Field);
  return {
    named: Object.fromEntries(pairs.filter(isKnown)),
    unknown: pairs.filter((pair) => !isKnown(pair)).map(([name]) => name),
  };
}

let retry: number | undefined;

/** Adds an entry to the history. */
export function writeAddress(address: Address): void {
  clearTimeout(retry);
  const hash = hashOf(address);
  if (location.hash === hash) return;
  // Browsers limit how often a page may do this. Over the limit, some throw and others do nothing.
  try {
    history.pushState(null, '', hash);
  } catch {}
  if (location.hash !== hash) retry = window.setTimeout(writeAddress, 1000, address);
}

/** Calls `follow` after Back, Forward, a link or an edit of the address. */
export function onNavigation(follow: () => void): void {
  addEventListener('hashchange', () => {
    clearTimeout(retry);
    follow();
  });
}
