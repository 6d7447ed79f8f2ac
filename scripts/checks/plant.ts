// Plants one fault at a time in a copy of the project, and expects its check to say what is wrong.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FAULTS, type Fault } from '../../test/assurance/faults.js';
import { trial } from '../report.js';
import { root, run, toolsDirectory } from '../shell.js';

/** What is built from the sources. The copy makes its own, and borrows the rest. */
const BUILT = ['.git', '.tools', 'build', 'dist', 'node_modules', 'prebuilds'];
const BUILT_IN_TOOLS = ['addons', 'checks', 'objects', 'sources', 'stamps', 'wasm'];

function newCopy(): string {
  const copy = mkdtempSync(join(tmpdir(), 'brwhash-faults-'));
  process.on('exit', () => rmSync(copy, { recursive: true, force: true }));
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
  mkdirSync(join(copy, '.tools'));
  for (const name of existsSync(toolsDirectory) ? readdirSync(toolsDirectory) : []) {
    if (BUILT_IN_TOOLS.includes(name)) continue;
    symlinkSync(join(toolsDirectory, name), join(copy, '.tools', name));
  }
  return copy;
}

/** The text of the fault's file, with the fault in it. */
function planted({ file, good, bad }: Fault): string {
  const pieces = readFileSync(join(root, file), 'utf8').split(good);
  if (pieces.length !== 2) throw new Error(`${file} holds ${good} ${pieces.length - 1} times`);
  return pieces.join(bad);
}

function expectCaught(fault: Fault, copy: string): void {
  for (const name of readdirSync(root).filter((each) => !BUILT.includes(each))) {
    cpSync(join(root, name), join(copy, name), { recursive: true });
  }
  writeFileSync(join(copy, fault.file), planted(fault));
  if (fault.inWasm) run(process.execPath, ['scripts/run.js', 'build-wasm'], { cwd: copy });

  const args = ['scripts/run.js', 'check', fault.part, ...(fault.options ?? ['--quick'])];
  const env = { ...process.env, NO_COLOR: '1' };
  const result = spawnSync(process.execPath, args, { cwd: copy, env, maxBuffer: 2 ** 28 });
  const printed = `${result.stdout}${result.stderr}`;
  if (result.status === 0) throw new Error('the check passed');
  // A fault that does not compile would fail any check.
  if (!fault.says.test(printed)) {
    throw new Error(`the check did not say ${fault.says}\n${printed.slice(-3000)}`);
  }
}

export async function plantFaults(parts: readonly string[], only: string): Promise<void> {
  const copy = newCopy();
  for (const fault of FAULTS) {
    if (!parts.includes(fault.part) || !fault.title.includes(only)) continue;
    await trial(`${fault.part} catches ${fault.title}`, () => expectCaught(fault, copy));
  }
}
