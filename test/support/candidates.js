// A candidate is one function on all the back ends that offer it, with its reference.
import * as brwhash from 'brwhash';
import { backends } from 'brwhash/backends';
import { expect } from 'vitest';
import { decbrwhash } from '../reference/brw.js';
import { references } from '../reference/index.js';
import { hex } from './bytes.js';
import { routesOf } from './subjects.js';

/** A version is a back end's name, the function there, and the copy of the package it is from. */
function candidate(reference, versions) {
  const [[, first]] = versions;
  return { name: first.name, facts: first, reference, versions };
}

export const named = Object.keys(brwhash.algorithms).map((name) =>
  candidate(
    references[name],
    backends.map((backend) => [backend.name, backend.algorithms[name], brwhash]),
  ),
);

/** `decbrwhash` works on the chosen back end, so Node loads the package once for each. */
async function loadCopies() {
  if (!globalThis.process?.dlopen) return [brwhash];
  const { loadOn } = await import(/* @vite-ignore */ `${import.meta.dirname}/process.js`);
  return backends.map(({ name }) => loadOn(name));
}

const copies = await loadCopies();

export function decimated(prime, streams) {
  return candidate(
    decbrwhash(prime, streams),
    copies.map((copy) => [copy.backend().name, copy.decbrwhash({ prime, streams }), copy]),
  );
}

/** Compares each back end's result, by each route, with the expected hex. */
export function allGive({ facts, versions }, expected, key, message, routes = routesOf(facts)) {
  const wrong = versions.flatMap(([backend, algorithm]) =>
    Object.entries(routes)
      .filter(([, compute]) => compute(algorithm, key, message) !== expected)
      .map(([route]) => `${algorithm.name} on ${backend}, ${route}, ${message.length} bytes`),
  );
  expect(wrong).toEqual([]);
}

/** The same, with the reference's result. */
export function agree(subject, key, message, routes) {
  allGive(subject, hex(subject.reference(key, message)), key, message, routes);
}
