// Deriving 32 bytes. The message is the secret, and the key is the salt.
import { hkdf } from '@noble/hashes/hkdf.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { hkdfSha256 } from 'brwhash';
import { type Bytes, type Digest, type Entry, VERSIONS } from '../peer.js';
import type { Task } from './task.js';

export const INFO = new TextEncoder().encode('session');

export const hkdfEntry = (call: string, derive: (secret: Bytes, salt: Bytes) => Digest): Entry => ({
  algorithm: 'hmacSha256',
  call,
  reference: (salt, secret) => hkdf(sha256, secret, salt, INFO, 32),
  start: (salt) => (secret) => derive(secret, salt),
});

export const HKDF: Task = {
  name: 'hkdf',
  sizes: [32],
  ours: hkdfEntry('hkdfSha256', (secret, salt) => hkdfSha256(secret, { salt, info: INFO })),
  peers: [
    {
      library: 'noble',
      version: VERSIONS['@noble/hashes'],
      ...hkdfEntry("noble's hkdf", (secret, salt) => hkdf(sha256, secret, salt, INFO, 32)),
    },
  ],
};
