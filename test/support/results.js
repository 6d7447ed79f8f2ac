// A file of benchmark results in version 1 of the format, and ways to spoil it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export const SAMPLE_PATH = join(import.meta.dirname, '../bench/version-1.json');
export const SAMPLE = readFileSync(SAMPLE_PATH, 'utf8');

export function changed(change) {
  const results = JSON.parse(SAMPLE);
  change(results);
  return JSON.stringify(results);
}

/** `path` has dots between its members. */
export const withMember = (path, value) =>
  changed((results) => {
    const names = path.split('.');
    const last = names.pop();
    names.reduce((holder, name) => holder[name], results)[last] = value;
  });
