// Plants one fault at a time in a copy of the project, and expects its check to say what is wrong.
import { spawnSync } from 'node:child_process';
import { cpSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { FAULTS, type Fault } from '../../test/assurance/faults.js';
import { check } from '../report.js';
import * as shell from '../shell.js';

const { inRoot, inTools, namesIn, writeText } = shell;

/** What a build writes to, in the root and in .tools. The copy has its own. */
const BUILT = /^(\.git|\.tools|build|dist|prebuilds|addons|checks|objects|stamps)$/;

/** The copy borrows the npm packages and the tools. */
function newCopy(): string {
  const copy = shell.temporaryFolder(`${tmpdir()}/brwhash-faults-`);
  for (const name of namesIn('.').filter((each) => !BUILT.test(each))) {
    if (name === 'node_modules') symlinkSync(inRoot(name), `${copy}/${name}`);
    else cpSync(inRoot(name), `${copy}/${name}`, { recursive: true });
  }
  for (const name of namesIn('.tools').filter((each) => !BUILT.test(each) && each !== 'wasm')) {
    symlinkSync(inTools(name), shell.outputPath(`${copy}/.tools/${name}`));
  }
  return copy;
}

/** Only the fault's own file is touched, so that the compilers keep what does not include it. */
function expectCaught(fault: Fault, cwd: string): void {
  const { file, good, bad, inWasm, part, options = ['--quick'], says } = fault;
  const pieces = shell.readText(`${cwd}/${file}`).split(good);
  if (pieces.length !== 2) throw new Error(`${file} holds ${good} ${pieces.length - 1} times`);
  try {
    writeText(`${cwd}/${file}`, pieces.join(bad));
    if (inWasm) shell.run(process.execPath, ['scripts/run.js', 'build-wasm'], { cwd });

    const args = ['scripts/run.js', 'check', part, ...options];
    const env = { ...process.env, NO_COLOR: '1', CHECK_PLANTED: '1' };
    const result = spawnSync(process.execPath, args, { cwd, env, maxBuffer: 2 ** 28 });
    const output = `${result.stdout}${result.stderr}`;
    if (result.status === 0) throw new Error('the check passed');
    // A fault that does not compile would fail any check.
    if (!says.test(output)) throw new Error(`it did not say ${says}\n${output.slice(-3000)}`);
  } finally {
    writeText(`${cwd}/${file}`, pieces.join(good));
    if (inWasm) cpSync(inRoot('src/generated'), `${cwd}/src/generated`, { recursive: true });
  }
}

/** Changing a header of the library has every table compiled again, so those faults come last. */
const costOf = ({ file }: Fault): number =>
  !file.startsWith('native/') ? 0 : file.endsWith('.h') ? 2 : 1;

export async function plantFaults(parts: readonly string[], only: string): Promise<void> {
  const faults = FAULTS.filter(({ part, title }) => parts.includes(part) && title.includes(only));
  const copy = newCopy();
  for (const fault of faults.sort((a, b) => costOf(a) - costOf(b))) {
    await check(`${fault.part} catches ${fault.title}`, () => expectCaught(fault, copy));
  }
}
