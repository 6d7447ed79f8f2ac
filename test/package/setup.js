// Once a run: packs the package and installs the tarball in a project outside the checkout.

import { execFileSync } from 'node:child_process';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { readCases } from '../support/cases.js';

const root = join(import.meta.dirname, '../..');
const npm = (args) => execFileSync('npm', args, { cwd: root, stdio: 'pipe' });

export default function setup({ provide }) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'brwhash-')));
  const [packed, project] = [join(folder, 'packed'), join(folder, 'project')];
  for (const path of [packed, project]) mkdirSync(path);
  // The cache starts empty, so an install that needs a download fails.
  const options = ['--offline', '--cache', join(folder, 'cache')];

  // Packing changes package.json for a moment, which is safe since no test has started.
  npm(['pack', '--pack-destination', packed, ...options]);
  const tarballs = readdirSync(packed).map((name) => join(packed, name));
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  npm(['install', ...tarballs, '--prefix', project, '--no-audit', '--ignore-scripts', ...options]);
  const cases = readCases();
  addPrograms(project, cases);

  provide('tarballs', tarballs);
  provide('caseCount', cases.length);
  provide('project', project);
  return () => rmSync(folder, { recursive: true });
}

/** Those of programs/, what they import from the tests, and CommonJS twins of some. */
function addPrograms(project, cases) {
  cpSync(join(import.meta.dirname, 'programs'), project, { recursive: true });
  for (const name of ['bytes.js', 'cipher-cases.js']) {
    cpSync(join(root, 'test/support', name), join(project, name));
  }

  const ofCiphers = readFileSync(join(root, 'test/vectors/ciphers.json'), 'utf8');
  writeFileSync(
    join(project, 'cases.js'),
    `export default ${JSON.stringify(cases)};\nexport const cipherCases = ${ofCiphers};`,
  );

  buildSync({
    absWorkingDir: project,
    entryPoints: ['main.js', 'file-job.js', 'job.js', 'settling.js'],
    bundle: true,
    packages: 'external',
    platform: 'node',
    outdir: '.',
    outExtension: { '.js': '.cjs' },
  });
}
