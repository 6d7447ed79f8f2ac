// The list in which tests, benchmarks and the command find every algorithm.
import { declare, type Origin, origins } from '../api/declare.js';
import { EVERY_BACKEND } from '../api/every-backend.js';
import { availableBackends, chosenBackend, cpuFeatures } from '../backends/choice.js';
import type { Backend } from '../backends/contract.js';
import { brwhash1271, brwhash1305, decbrwhash1271, decbrwhash1305 } from './decbrwhash.js';
import { hash2l128, hash2l256, vechash2l128, vechash2l256 } from './hash2l.js';
import { highwayhash64, highwayhash128, highwayhash256 } from './highwayhash.js';
import { hmacSha256, hmacSha384, hmacSha512 } from './hmac.js';
import { mac } from './mac.js';
import { macFields } from './mac-fields.js';
import { poly1305, polyhash1271, polyhash1305 } from './poly.js';
import { sha256, sha384, sha512 } from './sha2.js';
import { siphash13, siphash24, siptreehash13, siptreehash24 } from './siphash.js';

type List = Record<string, object>;

/** The same algorithms on the given back end. */
function moveTo(backend: Backend, list: List): List {
  if (backend === chosenBackend()) return list;
  const moved = Object.entries(list).map(([name, algorithm]) => {
    const { declaration, shape } = origins.get(algorithm) as Origin;
    return [name, declare(declaration, shape, backend)];
  });
  return Object.freeze(Object.fromEntries(moved));
}

/** Freezes the list, with the hidden method that gives `brwhash/backends` its exports. */
function collect<T extends List>(list: T): Readonly<T> {
  const on = (backend: Backend): object => ({
    name: backend.name,
    algorithms: moveTo(backend, list),
  });
  const value = (): object => ({
    backends: availableBackends().map(on),
    cpuFeatures: Object.freeze(cpuFeatures()),
  });
  return Object.freeze(Object.defineProperty(list, EVERY_BACKEND, { value }));
}

/** Every algorithm, by name. */
export const algorithms = /* @__PURE__ */ collect({
  mac,
  macFields,
  poly1305,
  decbrwhash1305,
  decbrwhash1271,
  brwhash1305,
  brwhash1271,
  polyhash1305,
  polyhash1271,
  hash2l128,
  hash2l256,
  vechash2l128,
  vechash2l256,
  highwayhash64,
  highwayhash128,
  highwayhash256,
  siphash24,
  siphash13,
  siptreehash24,
  siptreehash13,
  sha256,
  sha384,
  sha512,
  hmacSha256,
  hmacSha384,
  hmacSha512,
});
