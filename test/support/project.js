// A user's project, with the tarball installed and the files of test/package/programs.
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, inject } from 'vitest';
import { mac } from '../reference/mac.js';
import { hex, pattern, utf8 } from './bytes.js';
import { blocksIn } from './docs.js';
import { node, temporaryFolder } from './process.js';
import { provided } from './provided.js';

const key = pattern('count', 32);
const message = pattern('count', 200_003);

/** A copy that lasts for the current test. `files` adds contents by path. */
export function newProject(files = {}) {
  const folder = temporaryFolder();
  cpSync(inject('project'), folder, { recursive: true, verbatimSymlinks: true });
  for (const [path, contents] of Object.entries({ 'message.bin': message, ...files })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), contents);
  }
  return folder;
}

/** Copies packages of locks/npm into a project, with what they need. Bundlers follow no link out. */
export function addPackages(folder, ...names) {
  for (const name of names) {
    const [from, to] = [join(provided('npm tools'), name), join(folder, 'node_modules', name)];
    if (existsSync(to) || !existsSync(from)) continue;
    cpSync(from, to, { recursive: true });
    const manifest = JSON.parse(readFileSync(join(from, 'package.json'), 'utf8'));
    addPackages(
      folder,
      ...Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
    );
  }
}

/** Links packages of locks/npm, or whole scopes, into a project. Only Node follows the links. */
export function linkPackages(folder, ...names) {
  for (const name of names)
    symlinkSync(join(provided('npm tools'), name), join(folder, 'node_modules', name));
}

/** Runs a command of locks/npm in a project. */
export function tool(name, args, cwd, env) {
  return node([join(provided('npm tools'), '.bin', name), ...args], {
    cwd,
    env: { NO_COLOR: '1', ...env },
  });
}

/** The JSON that a process printed. It must have succeeded, with nothing on standard error. */
export function printed({ status, stdout, stderr }) {
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return JSON.parse(stdout);
}

const tag = hex(mac(key, message));

/** What job.js must give. */
export const jobOn = (backend) => ({
  backend,
  text: hex(mac(key, utf8('Aü€🔑'.repeat(9)))),
  whole: tag,
  streamed: tag,
  blob: tag,
  accepted: true,
  tampered: false,
});

/** What jobs.js must give. */
export const jobsOn = (backend) => ({ ...jobOn(backend), others: true });

/** What file-job.js must give. */
export const fileJobOn = (backend) => ({
  ...jobOn(backend),
  file: tag,
});

/** What vectors.js must give. */
export const vectorsOn = (backends) => ({ backends, right: inject('caseCount'), wrong: [] });

/** What settling.js must give. */
export const SETTLED = { short: true, long: true, chunks: true, blob: true, aborted: 'the reason' };

export const WASM = ['wasm-simd128', 'wasm-scalar'];

/** Imports the page's program that holds `mark`, less what matches `leftOut`. */
export async function exportsOfRecipe(page, mark, leftOut = /^console\.log.*/m) {
  const recipe = blocksIn(page, 'js').find((code) => code.includes(mark));
  const folder = newProject({ 'recipe.js': recipe.replace(leftOut, '') });
  addPackages(folder, 'cookie');
  return import(pathToFileURL(join(folder, 'recipe.js')));
}
