// What a web service signs, compared with the libraries that it would otherwise use. These tasks
// need Node.
import { createHmac, createSecretKey, hkdfSync } from 'node:crypto';
import { hmacSha256, macFields } from 'brwhash';
import cookieSignature from 'cookie-signature';
import { OPENSSL } from '../libraries/node.js';
import type { Bytes, Peer } from '../peer.js';
import { HKDF, hkdfEntry, INFO } from './hkdf.js';
import { oncePerMessage, type Task } from './task.js';
import { type Signer, textOf, tokenTasks } from './tokens.js';

const fieldsOf = oncePerMessage((message) => {
  const text = textOf(message);
  const ends = [0, 0.04, 0.3, 1].map((share) => Math.round(share * text.length));
  return [1, 2, 3].map((i) => Buffer.from(text.slice(ends[i - 1], ends[i])).toString());
});

const FIELDS: Task = {
  name: 'sign-fields',
  sizes: [100],
  ours: {
    algorithm: 'macFields',
    call: 'prepared macFields of three strings',
    reference: (key, message) =>
      macFields(
        key,
        fieldsOf(message).map((field) => Buffer.from(field)),
      ),
    start(key) {
      const prepared = macFields.withKey(key);
      return (message) => prepared(fieldsOf(message));
    },
  },
  peers: [
    {
      library: 'node:crypto',
      version: OPENSSL,
      algorithm: 'hmacSha256',
      call: 'createHmac of them joined',
      reference: (key, message) => hmacSha256(key, fieldsOf(message).join('\n')),
      start(key) {
        const secret = createSecretKey(key);
        return (message) =>
          createHmac('sha256', secret).update(fieldsOf(message).join('\n')).digest();
      },
    },
  ],
};

function cookieSigner(key: Bytes): Signer {
  const secret = createSecretKey(key);
  return {
    sign: (value) => cookieSignature.sign(value, secret),
    verify: (token) => cookieSignature.unsign(token, secret),
  };
}

const IN_NODE: Peer = {
  library: 'node:crypto',
  version: OPENSSL,
  ...hkdfEntry('hkdfSync', (secret, salt) => hkdfSync('sha256', secret, salt, INFO, 32)),
};

export const SIGNING_TASKS: readonly Task[] = [
  FIELDS,
  ...tokenTasks({ 'cookie-signature': cookieSigner }),
  { ...HKDF, peers: [...HKDF.peers, IN_NODE] },
];
