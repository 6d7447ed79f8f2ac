// Jest 29's jsdom sets the condition `browser` without `module`, and has no TextEncoder.
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { node } from '../support/process.js';
import { jobOn, newProject } from '../support/project.js';
import { provided } from '../support/provided.js';
import tokens from '../vectors/tokens.json';

const native = backends.find(({ name }) => name.startsWith('native')).name;
const [{ secret, purpose, value, expiresAt, token }] = tokens;

const TESTS = `
  test('brwhash', async () => expect(await job()).toEqual(expected));
  test('brwhash/tokens', () => {
    const tokens = keyring(['${secret}']).for('${purpose}');
    expect(tokens.sign('${value}', { expiresAt: ${expiresAt} })).toBe('${token}');
    const [text, options] = ['Aü€🔑'.repeat(99), { expiresIn: 60 }];
    expect(tokens.verify(tokens.sign(text, options)).value).toBe(text);
    expect(tokens.open(tokens.seal(text, options)).value).toBe(text);
  });`;

const FORMATS = {
  CommonJS: {
    file: 'app.test.cjs',
    imports: "const { keyring } = require('brwhash/tokens'), { job } = require('./job.cjs');",
    flags: [],
    backend: native,
  },
  ESM: {
    file: 'app.test.js',
    imports: "import { keyring } from 'brwhash/tokens'; import { job } from './job.js';",
    flags: ['--experimental-vm-modules'],
    // `import` under `browser` gives the build for pages.
    backend: 'wasm-simd128',
  },
};

test.for(Object.keys(FORMATS))('its jsdom environment runs the package as %s', (name, { skip }) => {
  const { file, imports, flags, backend } = FORMATS[name];
  const cwd = newProject({
    [file]: `${imports} const expected = ${JSON.stringify(jobOn(backend))}; ${TESTS}`,
  });
  const jest = join(provided('npm frameworks', skip), '.bin/jest');
  const args = [
    '--env=jsdom',
    `--testMatch=**/${file}`,
    '--runInBand',
    '--no-watchman',
    '--cacheDirectory=.cache',
  ];
  const { status, stdout, stderr } = node([...flags, jest, ...args, '--json'], { cwd });
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).numPassedTests).toBe(2);
});
