import { createHmac, hash, timingSafeEqual } from 'node:crypto';
import { type BackendName, backend, hmacSha256, hmacSha512, sha256, sha512 } from 'brwhash';
import { createSHA256, createSHA512 } from 'hash-wasm';
import { forced, type Table } from '../tables.js';
import {
  algorithmsOn,
  type Comparison,
  type Contender,
  KIB,
  key,
  MIB,
  nodeHmac,
  rows,
} from './comparison.js';

type Name = 'sha256' | 'sha512';

const here = backend().name;

function againstNode(name: Name): Comparison[] {
  const ours = { sha256, sha512 }[name];
  return [
    ...rows(
      { label: `${here} ${name}`, run: ours },
      { label: 'crypto.hash', run: (message) => hash(name, message, 'buffer') },
      [64, 2],
      [KIB],
      [MIB, 0.97],
    ),
    ...rows(
      { label: `${here} ${name}, as hex`, run: (message) => ours(message, 'hex') },
      { label: 'crypto.hash, as hex', run: (message) => hash(name, message) },
      [64, 2],
    ),
  ];
}

function againstScalar(name: Name, lanes: number, table: Table): Comparison[] {
  return rows(
    { label: `${name}, ${lanes}-SMS on ${table}`, run: forced(table)?.[name] },
    { label: 'our portable code', run: forced('portable')?.[name] },
    [8 * KIB, 1 / (1 - 0.17)],
  );
}

const hashWasm = { sha256: await createSHA256(), sha512: await createSHA512() };

function againstHashWasm(on: BackendName, name: Name, target?: number): Comparison[] {
  return rows(
    { label: `${on} ${name}`, run: algorithmsOn(on)?.[name] },
    {
      label: 'hash-wasm',
      run: (message) => hashWasm[name].init().update(message).digest('binary'),
    },
    target === undefined ? [64 * KIB] : [64 * KIB, target],
  );
}

// The tag is wrong, which takes both sides as long as a right one.
const [secret, header] = [key.toString('hex'), '0'.repeat(64)];
const webhook: Contender = {
  label: 'hmacSha256.verify, text key and tag',
  run: (body) => hmacSha256.verify(secret, body, header),
};
const nodeWebhook: Contender = {
  label: 'createHmac and timingSafeEqual',
  run: (body) =>
    timingSafeEqual(createHmac('sha256', secret).update(body).digest(), Buffer.from(header, 'hex')),
};

export const comparisons: Comparison[] = [
  againstNode('sha256'),
  againstNode('sha512'),
  againstScalar('sha256', 8, 'avx2'),
  againstScalar('sha256', 4, 'sse41'),
  againstScalar('sha512', 4, 'avx2'),
  againstScalar('sha512', 2, 'sse41'),
  againstHashWasm('wasm-simd128', 'sha256', 1.25),
  againstHashWasm('wasm-simd128', 'sha512', 1.25),
  againstHashWasm('wasm-scalar', 'sha256'),
  againstHashWasm('wasm-scalar', 'sha512'),
  rows(
    { label: 'hmacSha256, prepared key', run: hmacSha256.withKey(key) },
    nodeHmac('sha256'),
    [64, 5],
    [KIB],
  ),
  rows(
    { label: 'hmacSha512, prepared key', run: hmacSha512.withKey(key) },
    nodeHmac('sha512'),
    [64],
  ),
  rows(webhook, nodeWebhook, [KIB], [16 * KIB]),
].flat();
