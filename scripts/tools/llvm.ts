import { join } from 'node:path';
import { run } from '../shell.js';
import { condaEnvironment } from './conda.js';

/** Runs `llvm-TOOL`. These read ELF, Mach-O and PE files alike. */
export type Llvm = (tool: 'nm' | 'objdump' | 'readobj', ...args: string[]) => string;

export async function llvmTools(): Promise<Llvm> {
  // The version that Zig brings, so that the two share their largest library.
  const prefix = await condaEnvironment('llvm-tools', ['llvm-tools=20.1.8']);
  return (tool, ...args) => run(join(prefix, `bin/llvm-${tool}`), args);
}
