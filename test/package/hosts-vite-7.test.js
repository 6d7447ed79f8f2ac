// A list of conditions replaces Vite's own, so `module` is no longer among them. Vite 7, unlike 8,
// gives up if nothing under `browser` matches.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logged, serve, useBrowser } from '../support/browser.js';
import { node } from '../support/process.js';
import { jobsOn, newProject } from '../support/project.js';
import { provided } from '../support/provided.js';

const newPage = useBrowser();

test("it bundles for a page with `resolve.conditions: ['browser']`", async ({ skip }) => {
  const cwd = newProject({
    'vite.config.js': "export default { resolve: { conditions: ['browser'] } };",
    'index.html': '<!doctype html><script type="module" src="/app.js"></script>',
    'app.js': `import { jobs } from './jobs.js';
      jobs().then((result) => console.log(JSON.stringify(result)));`,
  });
  const vite = join(provided('npm frameworks', skip), '.bin/vite');
  const { status, stderr } = node([vite, 'build'], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });

  const url = `${await serve(join(cwd, 'dist'))}/index.html`;
  expect(await logged(await newPage(), url)).toEqual(jobsOn('wasm-simd128'));
});
