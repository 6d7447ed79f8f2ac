// A candidate is one function on all the hosts that offer it, with its reference.
import * as brwhash from 'brwhash';
import { expect } from 'vitest';
import { decbrwhash } from '../reference/brw.js';
import { references } from '../reference/index.js';
import { wegmanCarter } from '../reference/wegman-carter.js';
import { hex } from './bytes.js';
import { hosts, loadCopies } from './hosts.js';
import { overBytes, referenceOverBytes, underNonce } from './shapes.js';
import { routesOf } from './subjects.js';

/** A version is a host's name, the function there, and the copy of the package it is from. */
function candidate(reference, versions) {
  const [[, first]] = versions;
  return { name: first.name, facts: first, reference, versions };
}

export const asDeclared = Object.keys(brwhash.algorithms).map((name) =>
  candidate(
    references[name],
    hosts
      .filter((host) => host.algorithms[name])
      .map((host) => [host.name, host.algorithms[name], host.copy]),
  ),
);

/** The same, all taking bytes. */
export const named = asDeclared.map(({ facts, reference, versions }) =>
  candidate(
    referenceOverBytes(facts, reference),
    versions.map((version) => version.with(1, overBytes(version[1]))),
  ),
);

/** `wegmanCarter` of a declared or decimated candidate, under one nonce. */
export function masked({ reference, versions }, nonce) {
  return candidate(
    (key, message) => wegmanCarter(reference, key, nonce, message),
    versions.map(([host, hash, copy]) => [host, underNonce(copy.wegmanCarter(hash), nonce), copy]),
  );
}

// `decbrwhash` works on the chosen back end, so each needs its own copy of the package.
const copies = loadCopies();

export function decimated(prime, streams) {
  return candidate(
    decbrwhash(prime, streams),
    copies.map((copy) => [copy.backend().name, copy.decbrwhash({ prime, streams }), copy]),
  );
}

/** Compares each back end's result, by each route, with the expected hex. */
export function allGive(
  { facts, versions },
  expected,
  key,
  message,
  routes = routesOf(facts, message),
) {
  const wrong = versions.flatMap(([backend, algorithm]) =>
    Object.entries(routes)
      .filter(([, compute]) => compute(algorithm, key, message) !== expected)
      .map(([route]) => `${algorithm.name} on ${backend}, ${route}, length ${message.length}`),
  );
  expect(wrong).toEqual([]);
}

/** The same, with the reference's result. */
export function agree(subject, key, message, routes) {
  allGive(subject, hex(subject.reference(key, message)), key, message, routes);
}
