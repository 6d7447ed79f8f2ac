// Turns the filters of `npm run bench` into a plan.
import { familyOf, isBrowser } from './hosts/runtimes.js';
import { cratePeers } from './libraries/crates.js';
import { NODE_ONLY } from './libraries/node.js';
import { PORTABLE } from './libraries/portable.js';
import type { Peer } from './peer.js';
import { EVERYTHING, type Plan } from './plan.js';
import { browserTasks } from './tasks/browser.js';
import { nodeTasks } from './tasks/node.js';

export interface Filters {
  readonly algorithm?: readonly string[];
  readonly backend?: readonly string[];
  readonly peer?: readonly string[];
  readonly size?: readonly string[];
  readonly rounds?: string;
  readonly time?: string;
}

const listed = (values: readonly string[]): string[] =>
  values.flatMap((value) => value.split(',')).map((each) => each.trim());

/** A word selects the name that equals it, ignoring case, or else all names that start with it. */
function picked(what: string, words: readonly string[] | undefined, known: readonly string[]) {
  if (words === undefined) return known;
  const found = listed(words).flatMap((word) => {
    const lower = word.toLowerCase();
    const starting = known.filter((name) => word !== '' && name.toLowerCase().startsWith(lower));
    if (starting.length === 0) {
      throw new Error(`${what} "${word}" is none of those here: ${known.join(', ')}`);
    }
    return starting.find((name) => name.length === word.length) ?? starting;
  });
  return known.filter((name) => found.includes(name));
}

function sizeIn(word: string): number {
  const [, digits, unit = ''] = word.match(/^(\d+) ?(?:([km])(?:i?b)?|b)?$/i) ?? [];
  const size = Number(digits) * ({ k: 2 ** 10, m: 2 ** 20 }[unit.toLowerCase()] ?? 1);
  if (size >= 1 && size <= 2 ** 28) return size;
  throw new Error(`--size "${word}" must be from 1 to 256M, such as 64, 4K or 1M`);
}

function wholeNumber(flag: string, word: string | undefined, least: number, otherwise: number) {
  if (word === undefined) return otherwise;
  if (/^\d+$/.test(word) && Number(word) >= least && Number(word) <= 1000) return Number(word);
  throw new Error(`--${flag} "${word}" must be a whole number from ${least} to 1000`);
}

const peersIn = (runtime: string): Peer[] => [
  ...(isBrowser(runtime) ? [] : NODE_ONLY),
  ...PORTABLE,
  ...cratePeers(new Error()),
];

export function planOf(filters: Filters, runtime: string): Plan {
  const { peer, size } = filters;
  const [browser, peers] = [isBrowser(runtime), peersIn(runtime)];
  const libraries = [...new Set(peers.map(({ library }) => library)), 'none'];
  const backends = EVERYTHING.backends.filter((name) => !browser || name.startsWith('wasm'));
  const sizes = size ? [...new Set(listed(size).map(sizeIn))] : [...EVERYTHING.sizes];
  if (sizes.length > 100) throw new Error('--size takes at most 100 sizes');
  return {
    algorithms: picked('--algorithm', filters.algorithm, EVERYTHING.algorithms),
    backends: picked('--backend', filters.backend, backends),
    peers: picked('--peer', peer, libraries),
    sizes: sizes.sort((a, b) => a - b),
    // Fewer rounds would show no spread.
    rounds: wholeNumber('rounds', filters.rounds, 3, EVERYTHING.rounds),
    milliseconds: wholeNumber('time', filters.time, 1, EVERYTHING.milliseconds),
  };
}

/** A plan with only the tasks that the words select. */
export function planOfTasks(words: readonly string[], filters: Filters, runtime: string): Plan {
  const misplaced = ['algorithm', 'backend', 'peer'].find((flag) => flag in filters);
  if (misplaced) {
    throw new Error(
      `"${words[0]}" is read as a task, which takes no --${misplaced}. A list has commas.`,
    );
  }
  const [plan, peers] = [planOf(filters, runtime), peersIn(runtime)];
  const { calls, others } = isBrowser(runtime)
    ? browserTasks(peers)
    : nodeTasks(peers, familyOf(runtime) === 'node');
  const all = [...calls, ...others];
  const names = picked('The task', words, [...all.map(({ name }) => name), 'calls', 'all']);
  const chosen = all.filter((task) =>
    [task.name, calls.includes(task) ? 'calls' : '', 'all'].some((name) => names.includes(name)),
  );
  const tasks = chosen.flatMap(({ name, range: [least, most] = [1, Infinity], ...task }) => {
    const sizes = filters.size ? plan.sizes.filter((n) => least <= n && n <= most) : task.sizes;
    if (sizes.length > 0) return [{ name, sizes }];
    if (chosen.some(({ range }) => range === undefined)) return [];
    throw new Error(`${name} takes a --size from ${least} to ${most}`);
  });
  const libraries = chosen.flatMap((task) => task.peers.map(({ library }) => library));
  return { ...plan, algorithms: [], peers: [...new Set(libraries)], tasks };
}
