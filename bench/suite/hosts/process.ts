// Runs each heat in a process of Node, Bun or Deno.
import { execFileSync, spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import type { Host } from '../run.js';
import { machine } from './machine.js';

const FLAGS = {
  node: ['--expose-gc'],
  bun: ['--expose-gc', '--no-install'],
  deno: ['run', '--cached-only', '--allow-all', '--v8-flags=--expose-gc'],
};

export interface Launch {
  readonly family: keyof typeof FLAGS;
  readonly program: string;
  /** The path of child.ts, compiled to JavaScript. */
  readonly script: string;
  /** The path of the Rust peers' module, which need not exist. */
  readonly crates: string;
}

export function processHost({ family, program, script, crates }: Launch): Host {
  const args = [...FLAGS[family], script];
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
  const about: Pick<Host, 'runtime' | 'backend'> = JSON.parse(
    execFileSync(program, args, { env, encoding: 'utf8' }),
  );
  return {
    machine,
    ...about,
    start(job, report) {
      const more = [JSON.stringify(job), pathToFileURL(crates).href];
      const child = spawn(program, [...args, ...more], {
        env,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      const lines = createInterface(child.stdout);
      // A flag such as --trace-deopt prints there too.
      lines.on('line', (line) =>
        line.startsWith('{"type"') ? report(JSON.parse(line)) : console.error(line),
      );
      child.on('close', (status, signal) =>
        report({ type: 'failed', message: `${job.name} ended early, with ${signal ?? status}` }),
      );
      return () => {
        lines.removeAllListeners('line');
        child.removeAllListeners('close').kill();
      };
    },
  };
}
