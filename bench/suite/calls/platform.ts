// What the tasks of this folder need from a runtime: its codecs, and the peers that run there.
import type { Bytes, Peer } from '../peer.js';
import type { Claims } from './inputs.js';
import type { Awaitable, Data, Offer, Pair } from './ways.js';

export type Encoding = 'hex' | 'base64' | 'base64url';
export type Sha2 = 'sha256' | 'sha512' | 'hmacSha256' | 'hmacSha512';

/** The runtime's fastest ordinary way to make text of bytes, and bytes of that text. */
export interface Codec {
  readonly encode: (bytes: Uint8Array, encoding: Encoding) => string;
  readonly decode: (text: string, encoding: Encoding) => Uint8Array;
}

/** A hash, or a MAC under one key. */
export interface Hash {
  readonly once: (data: Data, encoding: Encoding) => Awaitable<string>;
  /** The tag is in hex. */
  readonly verify: (data: Data, tag: string) => Awaitable<boolean>;
  readonly inPieces: (pieces: readonly Data[]) => Awaitable<Uint8Array | ArrayBuffer>;
}

/** Given a `secret`, each call starts from that. Otherwise the offer's key is prepared once. */
export type HashOffers = (algorithm: Sha2, secret?: string) => Offer<Hash>[];

export type Derive = (secret: Data, salt: Data, info: Data) => Awaitable<Uint8Array | ArrayBuffer>;

/** XChaCha20-Poly1305. `forth` and `back` seal and open, with a random nonce. */
export interface Sealer extends Pair<Data, Bytes> {
  readonly encrypt: (nonce: Bytes, plaintext: string) => Uint8Array;
}

export interface Platform {
  /** The peers of the one-shot tables. */
  readonly peers: readonly Peer[];
  /** The library of the runtime's own HMAC. */
  readonly builtIn: string;
  /** These write UTF-8, and the first is the fastest on short text. A result may be overwritten. */
  readonly encoders: readonly Encoder[];
  readonly decoders: (encoding: 'hex' | 'base64') => Offer<(text: string) => Uint8Array>[];
  readonly hashes: HashOffers;
  readonly derivers: readonly Offer<Derive>[];
  readonly signers: readonly Offer<Pair<string>>[];
  readonly jwts: readonly Offer<Pair<Claims, string>>[];
  readonly sealers: readonly Offer<Sealer>[];
  readonly tokenSealers: readonly Offer<Pair<string>>[];
}

export interface Encoder {
  readonly library: string;
  readonly call: string;
  readonly encode: (text: string) => Bytes;
}
