// The docs agree with each other, with the scripts and with the recorded results.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { generatedPages } from '../../../bench/results/pages.ts';
import { linksIn, PAGES, PORT_PAGES, textOf } from '../../support/docs.js';
import { root } from '../../support/process.js';

const anchorsOf = (page) =>
  Array.from(textOf(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const links = [...PAGES, ...Object.values(PORT_PAGES)].flatMap(linksIn);

test('every link leads to a file, and to a heading there', () => {
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(links.filter(isBroken)).toEqual([]);
});

test('the docs name every script, and no other', () => {
  const named = PAGES.flatMap((page) =>
    Array.from(textOf(page).matchAll(/npm (?:run |(?=start|test))([\w:]+)/g), ([, name]) => name),
  );
  const scripts = Object.keys(JSON.parse(textOf('package.json')).scripts);
  const isRunByNpm = (name) => ['prepare', 'prepack', 'postpack'].includes(name);
  expect(new Set(named)).toEqual(new Set(scripts.filter((name) => !isRunByNpm(name))));
});

test('the chart and the tables are those of the recorded results', () => {
  for (const [path, text] of Object.entries(generatedPages())) {
    expect(textOf(path), `run npm run bench:record -- docs, for ${path}`).toBe(text);
  }
});

test('the C library, the Python package and the docs have the version of the npm package', () => {
  const { version } = JSON.parse(textOf('package.json'));
  expect(textOf('native/CMakeLists.txt')).toContain(`(brwhash VERSION ${version} `);
  expect(textOf('ports/python/pyproject.toml')).toContain(`\nversion = "${version}"\n`);
  expect(textOf('docs/install.md')).toContain(`brwhash-${version}.tgz`);
  expect(textOf('CHANGELOG.md')).toContain(`\n## ${version}\n`);
});
