// A browser's codecs and peers.
import { bytesToHex, concatBytes, hexToBytes } from '@noble/hashes/utils.js';
import type { Bytes, Peer } from '../peer.js';
import { plainText } from '../references.js';
import { utf8Of } from './inputs.js';
import type { Codec, Derive, Hash, Platform, Sha2 } from './platform.js';
import * as portable from './portable.js';
import type { Data, Offer } from './ways.js';

const { bitsOf, briefBytes, isKeyed, Modern } = portable;

type WithBase64 = Uint8Array & { toBase64(options?: object): string };
const URL_SAFE = { alphabet: 'base64url', omitPadding: true };

const MODERN: Codec = {
  encode: (bytes, encoding) =>
    encoding === 'hex'
      ? bytesToHex(bytes)
      : (bytes as WithBase64).toBase64(encoding === 'base64' ? undefined : URL_SAFE),
  decode: (text, alphabet) =>
    alphabet === 'hex' ? Modern.fromHex(text) : Modern.fromBase64(text, { alphabet }),
};

const OLDER: Codec = {
  encode: plainText,
  decode(text, encoding) {
    if (encoding === 'hex') return hexToBytes(text);
    const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
  },
};

const codec = 'fromBase64' in Uint8Array ? MODERN : OLDER;

const byWebCrypto = portable.offersOf('WebCrypto', null);

const inWebCrypto = (algorithm: Sha2, secret?: string): Offer<Hash> =>
  byWebCrypto(algorithm, async (key) => {
    const { subtle } = crypto;
    const method = { name: 'HMAC', hash: `SHA-${bitsOf(algorithm)}` };
    const imported = (raw: Bytes) =>
      subtle.importKey('raw', raw, method, false, ['sign', 'verify']);
    const prepared = isKeyed(algorithm) ? await imported(key) : undefined;
    async function digest(data: Data): Promise<ArrayBuffer> {
      const ready = secret ? await imported(briefBytes(secret)) : prepared;
      const bytes = briefBytes(data);
      return ready ? subtle.sign('HMAC', ready, bytes) : subtle.digest(method.hash, bytes);
    }
    return {
      once: async (data, encoding) => codec.encode(new Uint8Array(await digest(data)), encoding),
      async verify(data, tag) {
        const ready = secret ? await imported(briefBytes(secret)) : (prepared as CryptoKey);
        return subtle.verify('HMAC', ready, codec.decode(tag, 'hex') as Bytes, briefBytes(data));
      },
      // It has no hasher, so its users join the pieces.
      inPieces: (pieces) =>
        digest(typeof pieces[0] === 'string' ? pieces.join('') : joined(pieces as Bytes[])),
    };
  });

const joined = (pieces: readonly Bytes[]): Bytes => concatBytes(...pieces) as Bytes;

const deriveBits: Derive = async (secret, salt, info) => {
  const key = await crypto.subtle.importKey('raw', utf8Of(secret), 'HKDF', false, ['deriveBits']);
  const method = { name: 'HKDF', hash: 'SHA-256', salt: utf8Of(salt), info: utf8Of(info) };
  return crypto.subtle.deriveBits(method, key, 256);
};

export const browserPlatform = (peers: readonly Peer[]): Platform => ({
  peers,
  builtIn: 'WebCrypto',
  encoders: [portable.ENCODE_INTO],
  decoders: portable.decoders,
  hashes: (algorithm, secret) => [
    inWebCrypto(algorithm, secret),
    portable.inNoble(algorithm, codec, secret),
    ...(secret ? [] : [portable.inHashWasm(algorithm, codec)]),
  ],
  derivers: [
    portable.NOBLE_DERIVER,
    byWebCrypto('hmacSha256', () => deriveBits, "WebCrypto's deriveBits"),
  ],
  signers: [portable.JOSE],
  jwts: [portable.JOSE_JWTS],
  sealers: portable.SEALERS,
  tokenSealers: [portable.sodiumTokens(codec)],
});
