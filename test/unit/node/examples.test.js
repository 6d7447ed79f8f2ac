// Every @example in the source is a whole program, and prints `true` at each of its console.log calls.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { node, root } from '../../support/process.js';

const files = readdirSync(join(root, 'src'), { recursive: true })
  .filter((file) => file.endsWith('.ts') && !file.startsWith('generated'))
  .sort();

/** `code` is undefined if no js block follows the tag. */
function examplesIn(file) {
  const source = readFileSync(join(root, 'src', file), 'utf8');
  const pattern = /(?<=\* )@example\b(?:\n *\* ```js\n((?: *\*(?!\/).*\n)+?) *\* ```\n)?/g;
  return Array.from(source.matchAll(pattern), ({ 1: block, index }) => ({
    place: `src/${file}:${source.slice(0, index).split('\n').length}`,
    code: block?.replace(/^ *\* ?/gm, ''),
  }));
}

const examples = files.flatMap(examplesIn);

/** Runs each program as its own module. A data: URL cannot resolve a package's name, so this does. */
const RUNNER = `
  import { readFileSync } from 'node:fs';
  import { format } from 'node:util';

  const outputs = [];
  console.log = (...values) => outputs.at(-1).push(format(...values));
  for (const code of JSON.parse(readFileSync(0, 'utf8'))) {
    outputs.push([]);
    try {
      const resolved = code.replace(/(?<=from )'(brwhash[^']*)'/g, (_, name) =>
        JSON.stringify(import.meta.resolve(name)),
      );
      // The number keeps two equal examples from sharing one cached module.
      await import('data:text/javascript,' + encodeURIComponent(resolved + '//' + outputs.length));
    } catch (error) {
      console.log(String(error));
    }
  }
  process.stdout.write(JSON.stringify(outputs));`;

let outputs;

beforeAll(() => {
  const input = JSON.stringify(examples.map(({ code = '' }) => code));
  const { status, stdout, stderr } = node(['--input-type=module', '-e', RUNNER], { input });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  outputs = JSON.parse(stdout);
});

test.for(examples.map(({ place, code }, index) => [place, code, index]))(
  'the example at %s prints only true',
  ([, code, index]) => {
    expect(code, 'a js block that imports the package').toMatch(/from 'brwhash/);
    expect(new Set(outputs[index])).toEqual(new Set(['true']));
    expect(outputs[index].length).toBeGreaterThanOrEqual(code.match(/console\.log\(/g).length);
  },
);
