// Runs each heat in a child process.
import { fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { cpu } from '../../cpu.js';
import type { Report } from '../heat.js';
import type { Host } from '../run.js';

export const machine = {
  cpu,
  cores: availableParallelism(),
  system: `${process.platform}-${process.arch}`,
};

export const nodeHost: Host = {
  machine,
  runtime: { name: 'Node', version: process.versions.node },
  start(job, report) {
    const child = fork(join(import.meta.dirname, 'node-child.ts'), [JSON.stringify(job)]);
    child.on('message', (each) => report(each as Report));
    child.on('close', (status, signal) =>
      report({ type: 'failed', message: `${job.heat.name} ended early, with ${signal ?? status}` }),
    );
    return () => child.removeAllListeners().kill('SIGKILL');
  },
};
