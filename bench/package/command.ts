#!/usr/bin/env node
// brwhash-bench
import { resolve } from 'node:path';
import { runCommand } from '../suite/command.js';
import { processHost } from '../suite/hosts/process.js';
import { FAMILIES, type Family, RUNNING } from '../suite/hosts/runtimes.js';
import { runSuite } from '../suite/run.js';
import { nodeCatalogue } from '../suite/tasks/node.js';

await runCommand({
  name: 'brwhash-bench',
  runtimes: [RUNNING, ...FAMILIES.filter((family) => family !== RUNNING)],
  pathOf: resolve,
  catalogueOf: async (runtime) => nodeCatalogue([], runtime === 'node'),
  launch(plan, runtime, watcher) {
    const program = runtime === RUNNING ? process.execPath : runtime;
    return runSuite(processHost({ family: runtime as Family, program }), plan, watcher);
  },
});
