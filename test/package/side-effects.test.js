// Importing the package, and a first call, add no global and no listener.
import { expect, test } from 'vitest';
import { logged, serve, useBrowser } from '../support/browser.js';
import { node } from '../support/process.js';
import { newProject, printed } from '../support/project.js';

const newPage = useBrowser();

/** `control` leaves traces on purpose, which shows that they would be seen. */
const program = (load, index, backends, control) => `
  import { tracesOf } from './traces.js';
  const ours = await tracesOf(async () => {
    const { mac } = await ${load}('${index}');
    await ${load}('${backends}');
    mac(mac.generateKey(), 'hello', 'hex');
  });
  const control = await tracesOf(() => { globalThis.leak = 1; ${control} });
  console.log(JSON.stringify({ ours, control: control.sort() }));`;

test.each([
  ['import', 'native'],
  ['import', 'wasm'],
  ['require', 'native'],
  ['require', 'wasm'],
])('in Node, by %s, on %s', (load, backend) => {
  const cwd = newProject({
    'probe.js': `import { createRequire } from 'node:module';
      const require = createRequire(import.meta.url);
      ${program(load, 'brwhash', 'brwhash/backends', "process.on('exit', () => {});")}`,
  });
  expect(printed(node(['probe.js'], { cwd, env: { BRWHASH_BACKEND: backend } }))).toEqual({
    ours: [],
    control: ['globalThis.leak', 'process exit'],
  });
});

test('in Chromium', async () => {
  const dist = '/node_modules/brwhash/dist/esm';
  const control = "onmessage = () => {}; addEventListener('error', () => {});";
  const source = program('import', `${dist}/index.js`, `${dist}/entries/backends.js`, control);
  const origin = await serve(
    newProject({ 'index.html': `<script type="module">${source}</script>` }),
  );
  expect(await logged(await newPage(), `${origin}/index.html`)).toEqual({
    ours: [],
    control: ['globalThis.leak', 'globalThis.onmessage', 'listener error'],
  });
});
