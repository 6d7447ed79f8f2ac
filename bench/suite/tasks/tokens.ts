// Signing and verifying a token, compared with the libraries that a service would otherwise use.
import { keyring } from 'brwhash/tokens';
import { jwtVerify, SignJWT } from 'jose';
import { type Bytes, type Entry, VERSIONS } from '../peer.js';
import { oncePerMessage, type Task } from './task.js';

/** A flat string rather than a rope, like a string that comes from a request. */
const flat = (text: string): string => new TextDecoder().decode(new TextEncoder().encode(text));

/** One letter for each byte of the message. A long warm-up message is cut to fit in a token. */
export const textOf = oncePerMessage((message) =>
  new TextDecoder().decode(message.subarray(0, 4096).map((byte) => 97 + (byte % 26))),
);

/** A library's tokens, under a key that it has prepared as far as it can. */
export interface Signer {
  sign(value: string): string | Promise<string>;
  /** Returns the token's value. */
  verify(token: string): unknown;
}

/** A signer that is created asynchronously is also called asynchronously. */
type Start = (key: Bytes) => Signer | Promise<Signer>;

function ourSigner(key: Bytes): Signer {
  const purpose = keyring([key]).for('session');
  return {
    sign: (value) => purpose.sign(value, { expiresIn: 3600 }),
    verify: (token) => purpose.verify(token)?.value,
  };
}

async function jose(key: Bytes): Promise<Signer> {
  const hmac = { name: 'HMAC', hash: 'SHA-256' };
  const secret = await crypto.subtle.importKey('raw', key, hmac, false, ['sign', 'verify']);
  return {
    sign: (sub) =>
      new SignJWT({ sub })
        .setProtectedHeader({ alg: 'HS256' })
        .setExpirationTime(Math.floor(Date.now() / 1000) + 3600)
        .sign(secret),
    verify: async (token) => (await jwtVerify(token, secret)).payload.sub,
  };
}

const [GOOD, BAD] = [Uint8Array.of(1), Uint8Array.of(0)];

/**
 * The first call on a message is not timed. It signs a token, and returns whether that verifies.
 */
const tokenEntry = (algorithm: string, call: string, start: Start, step: keyof Signer): Entry => ({
  algorithm,
  call,
  reference: () => GOOD,
  async start(key) {
    const started = start(key);
    const signer = await started;
    let [last, input]: [Bytes | undefined, string] = [undefined, ''];
    function check(message: Bytes, token: string, value: unknown): Uint8Array {
      [last, input] = [message, step === 'sign' ? textOf(message) : flat(token)];
      return value === textOf(message) ? GOOD : BAD;
    }
    if (started === signer) {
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
});

/** Compares with jose and `others`, all of which use HMAC-SHA-256. */
export const tokenTasks = (others: { 'cookie-signature'?: Start } = {}): Task[] =>
  (['sign', 'verify'] as const).map((step) => ({
    name: `sign-token-${step}`,
    sizes: [100],
    ours: tokenEntry('macFields', `a token's ${step}`, ourSigner, step),
    peers: Object.entries({ ...others, jose }).map(([library, start]) => ({
      library,
      version: VERSIONS[library as keyof typeof VERSIONS],
      ...tokenEntry('hmacSha256', library, start, step),
    })),
  }));
