// Strict TypeScript: the main job compiles and runs, and types.ts checks the rest of the API.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { node, root } from '../support/process.js';
import { jobOn, newProject, printed } from '../support/project.js';

const tsc = join(root, 'node_modules/typescript/bin/tsc');

// Neither set of globals may be needed by a program that has only the other.
const FOR_NODE = [
  '--lib',
  'es2022',
  '--types',
  'node',
  '--typeRoots',
  join(root, 'node_modules/@types'),
];
const FOR_BROWSERS = ['--lib', 'es2022,dom'];

test.each([
  ['node16', 'mts', ['--module', 'node16', ...FOR_NODE]],
  ['node16', 'cts', ['--module', 'node16', ...FOR_NODE]],
  ['bundler', 'ts', ['--module', 'esnext', ...FOR_BROWSERS]],
])('%s resolution, from a .%s file', (resolution, extension, options) => {
  const cwd = newProject();
  const files = [`typed-job.${extension}`, `api.${extension}`];
  copyFileSync(join(cwd, 'job.js'), join(cwd, files[0]));
  copyFileSync(join(cwd, 'types.ts'), join(cwd, files[1]));
  const strict = ['--strict', '--exactOptionalPropertyTypes', '--moduleResolution', resolution];
  const { status, stdout } = node([tsc, ...strict, ...options, ...files], { cwd });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });

  const source = `import { job } from './typed-job.${extension.replace('ts', 'js')}';
    console.log(JSON.stringify(await job()));`;
  const result = node(['--input-type=module', '-e', source], { cwd });
  expect(printed(result)).toEqual(jobOn(backends[0].name));
});

// The package declares Symbol.dispose, once for `import` and once for `require`. So may the lib.
test.each([
  ['es2022', 'sign[Symbol.dispose]();'],
  ['es2022,esnext.disposable', 'using prepared = sign, sessions = ring.for("session");'],
])("the types compile with only the lib %s, and none of Node's", (lib, use) => {
  const source = `import { mac } from 'brwhash';
    import { keyring } from 'brwhash/tokens';
    const [sign, ring] = [mac.withKey(mac.generateKey()), keyring([mac.generateKey()])];
    ${use}`;
  const files = { 'bare.mts': source, 'bare.cts': source };
  const options = ['--strict', '--noEmit', '--module', 'node16', '--lib', lib];
  const cwd = newProject(files);
  const { status, stdout } = node([tsc, ...options, ...Object.keys(files)], { cwd });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
