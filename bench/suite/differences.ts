// What differs between two runs, apart from their times.
import { isOurs } from './ratios.js';
import type { Line, Results } from './results.js';
import { runtimeOf } from './words.js';

/** The cores and the system count too, since a browser does not name its CPU. */
const machineOf = ({ machine: { cpu, cores, system } }: Results): string =>
  `${cpu} (${system}${cores ? `, ${cores} cores` : ''})`;

export const isSameMachine = (a: Results, b: Results): boolean => machineOf(a) === machineOf(b);

/** Node changes V8 and OpenSSL with its major version, and Bun and Deno with their minor one. */
const engineOf = ({ runtime: { name, version } }: Results): string =>
  `${name} ${version.split('.', name === 'Node' ? 1 : 2)}`;

export const isSameEngine = (a: Results, b: Results): boolean => engineOf(a) === engineOf(b);

/** Before 0.3.0, one engine ran all the rounds. */
const hasFewEngines = ({ method, lines }: Results): boolean =>
  method.rounds < 9 || lines.some((line) => isOurs(line) && /^0\.[12]\./.test(`${line.version}`));

const FACTS: Record<string, (run: Results) => string> = {
  machine: machineOf,
  runtime: runtimeOf,
  'default back end': ({ backend }) => backend,
};

function onlyIn(run: Results, other: Results, which: string): string[] {
  const nameOf = ({ task, id }: Line): string => task ?? id;
  const known = new Set(other.lines.filter(isOurs).map(nameOf));
  const names = run.lines
    .filter(isOurs)
    .map(nameOf)
    .filter((name) => !known.has(name));
  const more = names.length > 3 ? ` and ${names.length - 3} more` : '';
  return names.length > 0
    ? [`Only the ${which} run timed ${names.slice(0, 3).join(', ')}${more}.`]
    : [];
}

/** Sentences on whatever may explain a change. */
export const differencesOf = (before: Results, after: Results): string[] => [
  ...Object.entries(FACTS)
    .filter(([, of]) => of(before) !== of(after))
    .map(([what, of]) => `The ${what} was ${of(before)}, and is now ${of(after)}.`),
  ...([before, after].some(hasFewEngines)
    ? ['A run had under three processes, so the noise may be more than it shows.']
    : []),
  ...onlyIn(before, after, 'earlier'),
  ...onlyIn(after, before, 'later'),
];
