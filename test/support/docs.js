import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesUnder } from './files.js';
import { root } from './process.js';

export const PAGES = filesUnder('README.md', 'CHANGELOG.md', 'SECURITY.md', 'docs').filter((path) =>
  path.endsWith('.md'),
);

/** The pages of the other languages. test/ports runs their examples. */
export const PORT_PAGES = {
  c: 'native/README.md',
  python: 'ports/python/README.md',
  go: 'ports/go/README.md',
};

export const textOf = (page) => readFileSync(join(root, page), 'utf8');

export const blocksIn = (page, language) =>
  Array.from(textOf(page).matchAll(/^```(\w+)\n(.*?)^```/gms))
    .filter(([, marked]) => marked === language)
    .map(([, , code]) => code);

export const linksIn = (page) =>
  Array.from(textOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  }));
