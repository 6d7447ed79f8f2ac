// Lists that release 0.1.0 wrote still check, by the steps in the changelog.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blocksIn } from '../support/docs.js';
import { node } from '../support/process.js';
import { newProject } from '../support/project.js';

const LISTS = {
  mac: 'f01b79b61fca0bee129841d620297427  a\n\\7ceb748514e19397f4d1a370d26226a6  b\\nc\n',
  hmacSha256:
    '5bc2988af85f9b534a7aef6086870243599240de61e02a8074f2c99a4dd8c9a2  a\n\\18f1dd549c6f071fbf4695ee21f689825477188f50c8fd00e955288a90c48966  b\\nc\n',
  vechash2l256:
    '6f20094aa5abe3ace3ace3ace3ace3ace3ace3ace3ace3ace3ace3ace3ace388  a\n\\3cfe86d0ebd99a9e9c9e9c9e9c9e9c9e9c9e9c9e9c9e9c9e9c9e9c9e9c9e9cba  b\\nc\n',
  poly1305: '4b81a689c6c2b9b851c1b9b851c1b9b8  a\n',
};

test.each(Object.entries(LISTS))('a list of %s', (name, list) => {
  const script = blocksIn('CHANGELOG.md', 'mjs').find((code) => code.includes('process.argv'));
  const cwd = newProject({
    a: 'first',
    'b\nc': 'second',
    key: `${'01'.repeat(32)}\n`,
    list,
    'check.mjs': script,
  });
  const args = name.includes('mac')
    ? ['node_modules/.bin/brwhash', '-a', name, '--key-file', 'key', '--unsealed', '-c', 'list']
    : ['check.mjs', name, 'key', 'list'];
  const { status, stdout, stderr } = node(args, { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout.match(/ OK$/gm)).toHaveLength(list.match(/\n/g).length);

  writeFileSync(join(cwd, 'a'), 'changed');
  expect(node(args, { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('FAILED'),
  });
});
