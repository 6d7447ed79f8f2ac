// Expo's export for the web sets the condition `browser` without `module`. Up to Expo 57, its Metro
// gives up if nothing under `browser` matches.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logged, serve, useBrowser } from '../support/browser.js';
import { execute } from '../support/process.js';
import { jobOn, jobsOn, newProject } from '../support/project.js';
import { provided } from '../support/provided.js';

const newPage = useBrowser();

const PACKAGES = ['expo', 'react', 'react-dom', 'react-native', 'react-native-web'];

test('`expo export --platform web` gives a page that runs on Wasm, by `import` and `require`', async ({
  skip,
}) => {
  const frameworks = provided('npm frameworks', skip);
  const cwd = newProject({
    'package.json': JSON.stringify({ name: 'app', main: 'app.js' }),
    'app.js': `import { jobs } from './jobs.js';
      const required = require('./job.cjs');
      Promise.all([jobs(), required.job()]).then((both) => console.log(JSON.stringify(both)));`,
    // Expo's defaults. Metro follows a link only into a folder that it watches.
    'metro.config.js': `const config = require('expo/metro-config').getDefaultConfig(__dirname);
      config.watchFolders.push(${JSON.stringify(frameworks)});
      module.exports = config;`,
  });
  for (const name of PACKAGES) symlinkSync(join(frameworks, name), join(cwd, 'node_modules', name));

  const args = [join(frameworks, '.bin/expo'), 'export', '--platform', 'web', '--max-workers', '1'];
  // Its settings and caches stay in the project.
  const env = { EXPO_OFFLINE: '1', EXPO_NO_TELEMETRY: '1', HOME: cwd, TMPDIR: cwd, NO_COLOR: '1' };
  const { status, stdout, stderr } = execute(provided('node 26.10.0', skip), args, { cwd, env });
  expect({ status, stderr }, stdout).toEqual({ status: 0, stderr: '' });

  const url = `${await serve(join(cwd, 'dist'))}/index.html`;
  expect(await logged(await newPage(), url)).toEqual([
    jobsOn('wasm-simd128'),
    jobOn('wasm-simd128'),
  ]);
});
