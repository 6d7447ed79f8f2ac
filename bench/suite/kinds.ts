// What each kind of function is called wherever a result is shown, and which kinds are compared.
import type { Kind } from 'brwhash';

export interface Meaning {
  readonly label: string;
  readonly use: string;
}

export const KINDS: Readonly<Record<Kind, Meaning>> = {
  mac: { label: 'MAC', use: 'One key authenticates many messages.' },
  'one-time-mac': { label: 'one-time MAC', use: 'A key must authenticate one message only.' },
  universal: {
    label: 'universal hash, not a MAC',
    use: 'A building block: a few of its outputs reveal the key.',
  },
  prf: { label: 'keyed hash', use: 'For hash tables, shards and checksums.' },
  hash: { label: 'hash, not a MAC', use: 'It takes no key, so it authenticates nothing.' },
};

const WITH_NONCE: Meaning = {
  label: 'MAC, needs a nonce',
  use: 'Each message needs a value that never repeats under its key. One repeat allows forgeries.',
};

/** A line of results, or an algorithm. */
export interface Kinded {
  readonly kind: Kind;
  readonly needsNonce?: boolean | undefined;
}

export const meaningOf = ({ kind, needsNonce }: Kinded): Meaning =>
  needsNonce ? WITH_NONCE : KINDS[kind];

/**
 * A heat is a group of functions that do the same job. They are timed in the same rounds, in a
 * process of their own.
 */
export interface Heat {
  readonly name: string;
  readonly kinds: readonly Kind[];
  /** The algorithms to compare with if no peer implements ours. */
  readonly substitutes: readonly string[];
}

export const HEATS: readonly Heat[] = [
  { name: 'MACs', kinds: ['mac'], substitutes: ['hmacSha256', 'gmac', 'blake3'] },
  {
    name: 'Universal hashes and one-time MACs',
    kinds: ['universal', 'one-time-mac'],
    substitutes: ['poly1305', 'ghash'],
  },
  { name: 'Keyed hashes', kinds: ['prf'], substitutes: ['siphash24', 'highwayhash64'] },
  { name: 'Hashes', kinds: ['hash'], substitutes: ['sha256'] },
];
