// The Rust crates, as bench/suite/rust exports them.
import { HIGHWAY, type Peer, SHA2 } from '../peer.js';

type Hash = (message: Uint8Array) => Uint8Array;
type Keyed<Method extends string> = new (key: Uint8Array) => Record<Method, Hash>;

export interface Crates {
  readonly versions: Readonly<Record<string, string>>;
  readonly poly1305: (key: Uint8Array, message: Uint8Array) => Uint8Array;
  readonly sha256: Hash;
  readonly sha512: Hash;
  readonly Blake3: Keyed<'hash'>;
  readonly Ghash: Keyed<'hash'>;
  readonly Sip: Keyed<`hash${24 | 13}`>;
  readonly Highway: Keyed<`hash${64 | 128 | 256}`>;
}

export const CRATES = 'Rust';

/** If `module` is an error, each peer is skipped with that error as the reason. */
export function cratePeers(module: Crates | Error): Peer[] {
  const peer = (
    crate: string,
    algorithm: string,
    call: string,
    start: (crates: Crates, key: Uint8Array) => Hash,
  ): Peer => ({
    library: `${CRATES} ${crate}`,
    version: module instanceof Error ? null : module.versions[crate],
    algorithm,
    call,
    start(key) {
      if (module instanceof Error) throw module;
      return start(module, key);
    },
  });
  const method = <M extends string>(keyed: Record<M, Hash>, name: M): Hash =>
    keyed[name].bind(keyed);

  return [
    peer(
      'poly1305',
      'poly1305',
      'Poly1305::new(key).compute_unpadded(message)',
      (crates, key) => (message) => crates.poly1305(key, message),
    ),
    peer('blake3', 'blake3', 'keyed_hash(key, message)', ({ Blake3 }, key) =>
      method(new Blake3(key), 'hash'),
    ),
    peer('ghash', 'ghash', 'keyed.clone(), update_padded(message), finalize()', ({ Ghash }, key) =>
      method(new Ghash(key), 'hash'),
    ),
    ...SHA2.map((bits) =>
      peer('sha2', `sha${bits}`, `Sha${bits}::digest(message)`, (crates) => crates[`sha${bits}`]),
    ),
    ...([24, 13] as const).map((n) =>
      peer('siphasher', `siphash${n}`, `SipHasher${n}::hash(message)`, ({ Sip }, key) =>
        method(new Sip(key), `hash${n}`),
      ),
    ),
    ...HIGHWAY.map((n) =>
      peer('highway', `highwayhash${n}`, `HighwayHasher::hash${n}(message)`, ({ Highway }, key) =>
        method(new Highway(key), `hash${n}`),
      ),
    ),
  ];
}

export const loadCrates = (url: string): Promise<Crates | Error> =>
  import(url).catch(() => new Error('the Rust peers are not built, or need SIMD128'));
