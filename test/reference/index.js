import { decbrwhash } from './brw.js';
import { hash2l, vechash2l } from './hash2l.js';
import { highwayhash } from './highway.js';
import { mac, macFields } from './mac.js';
import { poly1305, polyhash } from './poly.js';
import { hmacSha, sha } from './sha2.js';
import { siphash, siptreehash } from './sip.js';

/** A slow, plain definition of each algorithm, under the algorithm's name. */
export const references = {
  mac,
  macFields,
  poly1305,
  decbrwhash1305: decbrwhash(1305, 4),
  decbrwhash1271: decbrwhash(1271, 4),
  brwhash1305: decbrwhash(1305, 1),
  brwhash1271: decbrwhash(1271, 1),
  polyhash1305: polyhash(1305),
  polyhash1271: polyhash(1271),
  hash2l128: hash2l(128),
  hash2l256: hash2l(256),
  vechash2l128: vechash2l(128),
  vechash2l256: vechash2l(256),
  highwayhash64: highwayhash(64),
  highwayhash128: highwayhash(128),
  highwayhash256: highwayhash(256),
  siphash24: siphash(2, 4),
  siphash13: siphash(1, 3),
  siptreehash24: siptreehash(2, 4),
  siptreehash13: siptreehash(1, 3),
  sha256: sha(256),
  sha384: sha(384),
  sha512: sha(512),
  hmacSha256: hmacSha(256),
  hmacSha384: hmacSha(384),
  hmacSha512: hmacSha(512),
};
