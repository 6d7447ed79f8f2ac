// Runs each heat in a process of Node, Bun or Deno.
import { spawn, spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import type { Host } from '../run.js';
import { machine } from './machine.js';
import type { Family } from './runtimes.js';

/** The process starts from code in an argument, whose imports resolve from the current folder. */
const FLAGS: Record<Family, string[]> = {
  node: ['--expose-gc', '--input-type=module', '--eval'],
  bun: ['--expose-gc', '--no-install', '--eval'],
  deno: ['eval', '--cached-only', '--no-lock', '--v8-flags=--expose-gc'],
};

export interface Launch {
  readonly family: Family;
  readonly program: string;
  /** The path of the Rust peers' module, which need not exist. */
  readonly crates?: string;
}

export function processHost({ family, program, crates }: Launch): Host {
  const manifest = createRequire(import.meta.url).resolve('brwhash/package.json');
  const child = new URL('dist/bench/child.js', pathToFileURL(manifest));
  const argumentsFor = (call: string): string[] => [
    ...FLAGS[family],
    `(await import(${JSON.stringify(child)})).${call}`,
  ];
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' };
  const { error, status, stdout, stderr } = spawnSync(program, argumentsFor('describe()'), { env });
  if (error) throw new Error(`${family} cannot be started (${error.message}). Is it installed?`);
  if (status !== 0) throw new Error(`${family} cannot run the suite: ${stderr}`);
  // A preloaded script may have printed first.
  const about: Pick<Host, 'runtime' | 'backend'> = JSON.parse(
    `${stdout}`.match(/^\{"runtime".*/m)?.[0] ?? '',
  );
  return {
    machine,
    ...about,
    start(job, report) {
      const more = JSON.stringify(crates ? [job, pathToFileURL(crates)] : [job]);
      const running = spawn(program, argumentsFor(`time((name) => import(name), ...${more})`), {
        env,
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      const lines = createInterface(running.stdout);
      // A flag such as --trace-deopt prints there too.
      lines.on('line', (line) =>
        line.startsWith('{"type"') ? report(JSON.parse(line)) : console.error(line),
      );
      running.on('error', ({ message }) => report({ type: 'failed', message }));
      running.on('close', (status, signal) =>
        report({ type: 'failed', message: `${job.name} ended early, with ${signal ?? status}` }),
      );
      return () => {
        lines.removeAllListeners('line');
        running.removeAllListeners('close').kill();
      };
    },
  };
}
