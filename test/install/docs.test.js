import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { filesUnder } from '../../scripts/shell.ts';
import { node, root } from '../support/process.js';
import { newProject } from '../support/project.js';

const examplesIn = (page) =>
  Array.from(
    readFileSync(join(root, page), 'utf8').matchAll(/```js\n(.*?)```/gs),
    ([, code]) => code,
  );

const pages = filesUnder('README.md', 'docs').filter((page) => examplesIn(page).length > 0);

test.each(pages)('each example in %s prints true', (page) => {
  const cwd = newProject();
  for (const example of examplesIn(page)) {
    const { stdout, stderr } = node(['--input-type=module', '-e', example], { cwd });
    expect({ stdout, stderr }, example).toEqual({ stdout: 'true\n', stderr: '' });
  }
});
