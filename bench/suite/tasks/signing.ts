// What a web service signs, beside the libraries that it would otherwise use. They need Node.
import { createHmac, createSecretKey, hkdfSync } from 'node:crypto';
import { hmacSha256, macFields } from 'brwhash';
import { keyring } from 'brwhash/tokens';
import cookieSignature from 'cookie-signature';
import { jwtVerify, SignJWT } from 'jose';
import { OPENSSL } from '../libraries/node.js';
import { type Bytes, type Entry, type Peer, VERSIONS } from '../peer.js';
import { HKDF, hkdfEntry, INFO } from './hkdf.js';
import { oncePerMessage, type Task } from './task.js';

/** ASCII, of as many characters as the message has bytes. A warm-up's is cut to what a token holds. */
const textOf = oncePerMessage((message) =>
  Buffer.from(message).toString('base64url').slice(0, Math.min(message.length, 4096)),
);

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

/** A library's tokens, under a key that it has prepared as far as it can. */
interface Signer {
  sign(value: string): string | Promise<string>;
  /** Gives the value. */
  verify(token: string): unknown;
}

const SIGNERS = {
  brwhash(key: Bytes): Signer {
    const purpose = keyring([key]).for('session');
    return {
      sign: (value) => purpose.sign(value, { expiresIn: 3600 }),
      verify: (token) => purpose.verify(token)?.value,
    };
  },
  'cookie-signature'(key: Bytes): Signer {
    const secret = createSecretKey(key);
    return {
      sign: (value) => cookieSignature.sign(value, secret),
      verify: (token) => cookieSignature.unsign(token, secret),
    };
  },
  async jose(key: Bytes): Promise<Signer> {
    const secret = await crypto.subtle.importKey(
      'raw',
      key,
      { name: 'HMAC', hash: 'SHA-256' },
      false,
      ['sign', 'verify'],
    );
    return {
      sign: (sub) =>
        new SignJWT({ sub })
          .setProtectedHeader({ alg: 'HS256' })
          .setExpirationTime(Math.floor(Date.now() / 1000) + 3600)
          .sign(secret),
      verify: async (token) => (await jwtVerify(token, secret)).payload.sub,
    };
  },
};

const [GOOD, BAD] = [Uint8Array.of(1), Uint8Array.of(0)];

/** The first call on a message is not timed. It signs a token, and gives whether that verifies. */
function tokenEntry(library: keyof typeof SIGNERS, step: keyof Signer): Entry {
  return {
    algorithm: library === 'brwhash' ? 'macFields' : 'hmacSha256',
    call: library === 'brwhash' ? `a token's ${step}` : `${library}, HMAC-SHA-256`,
    reference: () => GOOD,
    async start(key) {
      const signer = await SIGNERS[library](key);
      let [last, input]: [Bytes | undefined, string] = [undefined, ''];
      function check(message: Bytes, token: string, value: unknown): Uint8Array {
        [last, input] = [
          message,
          step === 'sign' ? textOf(message) : Buffer.from(token).toString(),
        ];
        return value === textOf(message) ? GOOD : BAD;
      }
      if (library !== 'jose') {
        return (message) => {
          if (message === last) return signer[step](input) ? GOOD : BAD;
          const token = signer.sign(textOf(message)) as string;
          return check(message, token, signer.verify(token));
        };
      }
      return async (message) => {
        if (message === last) return (await signer[step](input)) ? GOOD : BAD;
        const token = await signer.sign(textOf(message));
        return check(message, token, await signer.verify(token));
      };
    },
  };
}

const tokenTask = (step: keyof Signer): Task => ({
  name: `sign-token-${step}`,
  sizes: [100],
  ours: tokenEntry('brwhash', step),
  peers: (['cookie-signature', 'jose'] as const).map(
    (library): Peer => ({ library, version: VERSIONS[library], ...tokenEntry(library, step) }),
  ),
});

const IN_NODE: Peer = {
  library: 'node:crypto',
  version: OPENSSL,
  ...hkdfEntry('hkdfSync', (secret, salt) => hkdfSync('sha256', secret, salt, INFO, 32)),
};

export const SIGNING_TASKS: readonly Task[] = [
  FIELDS,
  tokenTask('sign'),
  tokenTask('verify'),
  { ...HKDF, peers: [...HKDF.peers, IN_NODE] },
];
