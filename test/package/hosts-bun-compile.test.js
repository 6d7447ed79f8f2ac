// A single executable by `bun build --compile`. Its bytecode is CommonJS, which has no `import.meta`.
// Bun may put the source's folder in its place, and the program must open no addon from there.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { execute, quietRuntimes } from '../support/process.js';
import { jobsOn, newProject, printed } from '../support/project.js';
import { provided } from '../support/provided.js';

test.for([[[]], [['--bytecode']]])('it runs on Wasm, with the flags %j', ([flags], { skip }) => {
  const cwd = newProject({
    'app.js': `import { jobs } from './jobs.js';
      jobs().then((result) => console.log(JSON.stringify(result)));`,
  });
  const options = { cwd, env: quietRuntimes(cwd) };
  const args = ['build', 'app.js', '--compile', ...flags, '--outfile=app'];
  expect(execute(provided('bun', skip), args, options)).toMatchObject({ status: 0, stderr: '' });
  expect(printed(execute(join(cwd, 'app'), [], options))).toEqual(jobsOn('wasm-simd128'));
});
