// Where algorithms run: each back end, and each native kernel that only an older CPU would get.
import * as brwhash from 'brwhash';
import { backends } from 'brwhash/backends';
import * as compat from 'brwhash/compat';
import * as js from 'brwhash/js';
import { backends as jsBackends } from 'brwhash/js/backends';
import * as jsCompat from 'brwhash/js/compat';
import * as jsJwt from 'brwhash/js/jwt';
import * as jsTokens from 'brwhash/js/tokens';
import * as jwt from 'brwhash/jwt';
import * as tokens from 'brwhash/tokens';
import { underAnyKey } from './shapes.js';

export const inNode = globalThis.process?.dlopen
  ? await import(/* @vite-ignore */ `${import.meta.dirname}/process.js`)
  : undefined;

/** Values of BRWHASH_DISABLE. Between them they reach every table. */
const OLDER_CPUS = ['vpclmulqdq', 'sha_ni', 'sse4_1'];

/** Each holds only the algorithms whose kernel no earlier host has. */
function olderHosts() {
  const addon = inNode.loadAddon();
  const seen = new Set();
  const hosts = [];
  for (const disabled of ['', ...OLDER_CPUS]) {
    for (const backend of addon.backends(disabled)) {
      const kernelOf = (name) => `${name} ${addon.bind(backend, name, disabled).table}`;
      const fresh = Object.keys(brwhash.algorithms).filter((name) => !seen.has(kernelOf(name)));
      for (const name of fresh) seen.add(kernelOf(name));
      if (disabled === '' || fresh.length === 0) continue;
      const copy = inNode.loadOn(backend, disabled);
      const algorithms = Object.fromEntries(fresh.map((name) => [name, copy[name]]));
      hosts.push({ name: `${backend} without ${disabled}`, algorithms, copy });
    }
  }
  return hosts;
}

/** `copy` is the copy of the package that the algorithms are from. */
export const hosts = [
  ...backends.map((backend) => ({ ...backend, copy: brwhash })),
  ...jsBackends.map((backend) => ({ ...backend, copy: js })),
  ...(inNode ? olderHosts() : []),
].map((host) => ({
  ...host,
  algorithms: Object.fromEntries(
    Object.entries(host.algorithms).map(([name, algorithm]) => [name, underAnyKey(algorithm)]),
  ),
}));

/** Copies of the package, one with each back end as its choice. A browser has its own, and `js`. */
export const loadCopies = () => [
  ...(inNode ? backends.map(({ name }) => inNode.loadOn(name)) : [brwhash]),
  js,
];

const ENTRIES = { tokens: [tokens, jsTokens], jwt: [jwt, jsJwt], compat: [compat, jsCompat] };

/** An entry point such as `brwhash/tokens`, on the back end of one of those. */
export function entryOn(entry, name) {
  const [usual, inJs] = ENTRIES[entry];
  if (name === 'js') return inJs;
  return inNode?.loadOn(name) ? inNode.ofLastCopy(entry) : usual;
}
