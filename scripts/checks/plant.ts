// Plants one fault at a time in a copy of the project, and expects its check to say what is wrong.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FAULTS, type Fault } from '../../test/assurance/faults.js';
import { trial } from '../report.js';
import { projectFiles, root, run, toolsDirectory } from '../shell.js';
import { TOOLS, type Tool } from '../tools/table.js';

/** It borrows the tools and their caches, and builds the rest for itself. */
function newCopy(): string {
  const copy = mkdtempSync(join(tmpdir(), 'brwhash-faults-'));
  process.on('exit', () => rmSync(copy, { recursive: true, force: true }));
  for (const file of projectFiles()) cpSync(join(root, file), join(copy, file));
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  mkdirSync(join(copy, '.tools'));
  const folders = Object.entries<Tool>(TOOLS).map(([name, { folder }]) => folder ?? name);
  for (const name of new Set([...folders, 'conda', 'emscripten-cache', 'zig-cache'])) {
    const original = join(toolsDirectory, name);
    if (existsSync(original)) symlinkSync(original, join(copy, '.tools', name));
  }
  return copy;
}

/** Only the fault's own file is touched, so that the compilers keep what does not include it. */
function expectCaught(fault: Fault, copy: string): void {
  const { file, good, bad, inWasm, part, options = ['--quick'], says } = fault;
  const original = readFileSync(join(copy, file), 'utf8');
  const pieces = original.split(good);
  if (pieces.length !== 2) throw new Error(`${file} holds ${good} ${pieces.length - 1} times`);
  try {
    writeFileSync(join(copy, file), pieces.join(bad));
    if (inWasm) run(process.execPath, ['scripts/run.js', 'build-wasm'], { cwd: copy });

    const args = ['scripts/run.js', 'check', part, ...options];
    const env = { ...process.env, NO_COLOR: '1', CHECK_PLANTED: '1' };
    const result = spawnSync(process.execPath, args, { cwd: copy, env, maxBuffer: 2 ** 28 });
    const printed = `${result.stdout}${result.stderr}`;
    if (result.status === 0) throw new Error('the check passed');
    // A fault that does not compile would fail any check.
    if (!says.test(printed))
      throw new Error(`the check did not say ${says}\n${printed.slice(-3000)}`);
  } finally {
    writeFileSync(join(copy, file), original);
    if (inWasm)
      cpSync(join(root, 'src/generated'), join(copy, 'src/generated'), { recursive: true });
  }
}

/** A header of the library has every table compiled again, and so does its restoring. */
const costOf = ({ file }: Fault): number =>
  !file.startsWith('native/') ? 0 : file.endsWith('.h') ? 2 : 1;

export async function plantFaults(parts: readonly string[], only: string): Promise<void> {
  const faults = FAULTS.filter(({ part, title }) => parts.includes(part) && title.includes(only));
  const copy = newCopy();
  for (const fault of faults.sort((a, b) => costOf(a) - costOf(b))) {
    await trial(`${fault.part} catches ${fault.title}`, () => expectCaught(fault, copy));
  }
}
