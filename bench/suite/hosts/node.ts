// Runs each heat in a child process.
import { fork } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Report } from '../heat.js';
import type { Host } from '../run.js';
import { machine } from './machine.js';

/** `crates` is the path of the Rust peers' module, which need not exist. */
export const nodeHost = (crates: string): Host => ({
  machine,
  runtime: { name: 'Node', version: process.versions.node },
  start(job, report) {
    const args = [JSON.stringify(job), pathToFileURL(crates).href];
    const execArgv = [...process.execArgv, '--expose-gc'];
    const child = fork(join(import.meta.dirname, 'node-child.ts'), args, { execArgv });
    child.on('message', (each) => report(each as Report));
    child.on('close', (status, signal) =>
      report({ type: 'failed', message: `${job.name} ended early, with ${signal ?? status}` }),
    );
    return () => child.removeAllListeners().kill();
  },
});
