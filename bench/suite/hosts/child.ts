// What a process of Node, Bun or Deno runs. It prints each report as a line of JSON.
import { backend } from 'brwhash';
import { runHeat } from '../heat.js';
import { cratePeers, loadCrates } from '../libraries/crates.js';
import { type Packages, usePackages } from '../packages.js';
import type { Job } from '../plan.js';
import { nodeCatalogue } from '../tasks/node.js';
import { projectPackages } from './project.js';
import { RUNNING } from './runtimes.js';

// An orderly exit removes the tasks' files. Ctrl-C is left to the parent, which then stops this.
process.on('SIGINT', () => {});
process.on('SIGTERM', () => process.exit());
process.stdout.on('error', () => process.exit());

const print = (value: object): void => void process.stdout.write(`${JSON.stringify(value)}\n`);

export function describe(): void {
  const name = RUNNING[0].toUpperCase() + RUNNING.slice(1);
  print({ runtime: { name, version: process.versions[RUNNING] }, backend: backend().name });
}

/** `crates` is the URL of the Rust peers. */
export async function time(importHere: Packages['load'], job: Job, crates?: string): Promise<void> {
  usePackages(projectPackages(importHere));
  await runHeat(job, nodeCatalogue(crates ? cratePeers(await loadCrates(crates)) : []), print);
}
