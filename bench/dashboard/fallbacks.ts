// Says where the page differs from what its address asked for.
import { OUTPUTS, sizeText } from '../suite/words.js';
import { type Address, FIELDS, type Field } from './address.js';
import { type Choice, PAGES } from './choice.js';
import { shortened } from './dom.js';
import { runName } from './run-names.js';
import type { Run } from './view.js';

const quoted = (text: string): string => `“${shortened(text)}”`;

function fallbackText(field: Field, value: string, choice: Choice, runs: readonly Run[]): string {
  const { address, topic, view, size, before, after } = choice;
  const instead = (problem: string, shown: string | undefined): string =>
    `${problem}. Shown instead: ${shown}.`;
  switch (field) {
    case 'run':
    case 'before':
    case 'after': {
      const named = runs.find(({ id }) => id === value);
      const problem = named
        ? `${quoted(topic.title)} was not timed in ${runName(named)}`
        : `The run ${quoted(value)} is not in this browser. If you have its file, load it below`;
      return instead(problem, runName({ run: view.run, before, after }[field]));
    }
    case 'view':
      return instead(`There is no view ${quoted(value)}`, PAGES.get(address.view));
    case 'job':
      return instead(`There are no results for the job ${quoted(value)}`, topic.title);
    case 'size':
      return instead(`This job was not timed at ${quoted(value)} bytes`, sizeText(size));
    case 'output':
      return instead(`This job has no output ${quoted(value)}`, OUTPUTS[view.ours.output]);
    case 'function':
      return instead(`There is no function ${quoted(value)} to try`, address.function);
    default:
      return `The address's ${quoted(`${field}=${value}`)} is not valid, and was ignored.`;
  }
}

export function fallbacksOf(
  { named, unknown }: { named: Address; unknown: readonly string[] },
  choice: Choice,
  runs: readonly Run[],
): string[] {
  const fallbacks = FIELDS.flatMap((field) => {
    const value = named[field];
    const isMet = value === undefined || value === choice.address[field];
    return isMet ? [] : [fallbackText(field, value, choice, runs)];
  });
  const ignored = `The address's ${quoted(unknown.join(', '))} is not a setting, and was ignored.`;
  return unknown.length > 0 ? [...fallbacks, ignored] : fallbacks;
}
