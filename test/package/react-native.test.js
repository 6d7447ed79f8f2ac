// A bundle by Metro with React Native's settings, for Hermes.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { readCases } from '../support/cases.js';
import { byDepth } from '../support/depth.js';
import { execute, node } from '../support/process.js';
import { newProject, printed, vectorsOn } from '../support/project.js';
import { provided } from '../support/provided.js';
import cipherCases from '../vectors/ciphers.json';

/** React Native's defaults, less what needs React Native itself. */
const config = (tools) => `
  const tools = ${JSON.stringify(tools)};
  module.exports = {
    watchFolders: ['metro-runtime', '@babel/runtime'].map((name) => tools + name),
    cacheStores: [],
    resolver: {
      resolverMainFields: ['react-native', 'browser', 'main'],
      unstable_conditionNames: ['react-native'],
      nodeModulesPaths: [tools],
      useWatchman: false,
    },
    transformer: {
      babelTransformerPath: tools + '@react-native/metro-babel-transformer',
      getTransformOptions: async () => ({ transform: { inlineRequires: true } }),
    },
  };`;

/** Hermes is an interpreter, and takes minutes over the long messages. */
const longest = byDepth({ ci: 300, all: Infinity });
const isShort = ({ length = 0, parts = [length] }) => parts.every((size) => size <= longest);
const cases = readCases().filter(isShort);

function bundled(entry, skip) {
  const tools = provided('npm tools');
  const cwd = newProject({
    'metro.config.cjs': config(tools),
    'cases.js': `export default ${JSON.stringify(cases)};
      export const cipherCases = ${JSON.stringify(cipherCases.filter(isShort))};`,
  });
  const args = ['build', entry, '--out', 'bundle.js', '--platform', 'android', '--minify', 'false'];
  const { status, stdout, stderr } = execute(
    provided('node 26.10.0', skip),
    [join(tools, '.bin/metro'), ...args],
    { cwd },
  );
  expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: '' });
  return cwd;
}

test('every entry point runs on Hermes, and the newest compiler takes the bundle', {
  timeout: 900_000,
}, ({ skip }) => {
  const cwd = bundled('hermes-main.js', skip);
  expect(printed(execute(provided('hermes', skip), ['-w', 'bundle.js'], { cwd }))).toEqual({
    backend: 'js',
    noRandom: expect.stringContaining('import react-native-get-random-values'),
    noUrl: expect.stringContaining('verifyUrl: this runtime'),
    vectors: { ...vectorsOn(['js']), right: cases.length },
    forms: { backends: ['js'], forms: 22, wrong: [] },
    noStreams: expect.stringContaining('signStream: this runtime has no web streams'),
    generator: true,
    forged: true,
    aborted: 'AbortError',
    turns: true,
    jwt: true,
    compat: true,
    chunks: true,
  });
  const compile = ['-w', '-emit-binary', '-out', 'bundle.hbc', 'bundle.js'];
  expect(execute(provided('hermesc', skip), compile, { cwd })).toMatchObject({
    status: 0,
    stderr: '',
  });
});

test.each(['js', 'js-cjs'])('dist/%s has no `import.meta`, `import()` or `eval`', (form) => {
  const folder = join(inject('project'), 'node_modules/brwhash/dist', form);
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.js'));
  expect(files).toContain('modules/mac.js');
  for (const file of files) {
    const found = readFileSync(join(folder, file), 'utf8').match(
      /\bimport\.meta|\bimport\(|(?<!unsafe-)\beval\b|\bFunction\(|WebAssembly\./,
    );
    expect(found?.[0], file).toBeUndefined();
  }
});

test("`require` under the condition, as in React Native's Jest, gives the same back end", () => {
  const source = `require('brwhash/chunks');
    const token = require('brwhash/tokens').keyring(['s'.repeat(32)]).for('a').sign('b', { expiresIn: 9 });
    console.log(JSON.stringify([require('brwhash').backend().name, require('brwhash/backends').backends.length, typeof token]));`;
  const flags = ['--conditions=react-native', '--input-type=commonjs', '-e', source];
  expect(printed(node(flags, { cwd: newProject() }))).toEqual(['js', 1, 'string']);
});
