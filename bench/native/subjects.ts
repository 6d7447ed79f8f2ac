// The C++ class behind each name, and its expected digest.
import { gcm } from '@noble/ciphers/aes.js';
import { type Algorithm, algorithms, decbrwhash } from 'brwhash';
import { aegisMac } from './aegis-reference.js';

interface Subject {
  /** An algorithm's class in native/lib, or for a peer a whole subject of subjects.h. */
  readonly type: string;
  readonly isPeer?: boolean;
  /** `key` is longer than any algorithm needs. */
  readonly digest: (key: Uint8Array, message: Uint8Array) => Uint8Array;
}

const ours = (type: string, hash: Pick<Algorithm, 'keyLength'>): Subject => ({
  type,
  digest(key, message) {
    const call = hash as unknown as (...args: Uint8Array[]) => Uint8Array;
    return hash.keyLength > 0 ? call(key.subarray(0, hash.keyLength), message) : call(message);
  },
});

const aegis = (lanes: number): Subject => ({
  type: `Aegis<aegis_x${lanes}_set_key,aegis_x${lanes}_hash>`,
  isPeer: true,
  digest: (key, message) => aegisMac(lanes, key.slice(0, 16), message),
});

export const SUBJECTS = {
  mac: ours('Mac', algorithms.mac),
  decbrwhash1305: ours('FourStreams<P1305>', algorithms.decbrwhash1305),
  decbrwhash1271: ours('FourStreams<P1271>', algorithms.decbrwhash1271),
  decbrwhash1305x8: ours('DecBrwHash<P1305,8>', decbrwhash({ prime: 1305, streams: 8 })),
  decbrwhash1271x8: ours('DecBrwHash<P1271,8>', decbrwhash({ prime: 1271, streams: 8 })),
  brwhash1305: ours('DecBrwHash<P1305,1>', algorithms.brwhash1305),
  brwhash1271: ours('DecBrwHash<P1271,1>', algorithms.brwhash1271),
  polyhash1305: ours('PolyHash<P1305>', algorithms.polyhash1305),
  polyhash1271: ours('PolyHash<P1271>', algorithms.polyhash1271),
  poly1305: ours('Poly1305', algorithms.poly1305),
  hash2l128: ours('Hash2L<128>', algorithms.hash2l128),
  hash2l256: ours('Hash2L<256>', algorithms.hash2l256),
  highwayhash64: ours('HighwayHash<64>', algorithms.highwayhash64),
  siphash24: ours('SipHash<2,4>', algorithms.siphash24),
  siphash13: ours('SipHash<1,3>', algorithms.siphash13),
  siptreehash24: ours('SipTreeHash<2,4>', algorithms.siptreehash24),
  siptreehash13: ours('SipTreeHash<1,3>', algorithms.siptreehash13),
  sha256: ours('Sha2<u32>', algorithms.sha256),
  sha512: ours('Sha2<u64>', algorithms.sha512),
  ghash: {
    type: 'Ghash',
    isPeer: true,
    digest: (key, message) =>
      gcm(key.slice(0, 16), key.slice(0, 12), message).encrypt(new Uint8Array(0)),
  } as Subject,
  opensslPoly1305: { ...ours('OpensslPoly1305', algorithms.poly1305), isPeer: true } as Subject,
  aegis128x2: aegis(2),
  aegis128x4: aegis(4),
};

export type Name = keyof typeof SUBJECTS;
