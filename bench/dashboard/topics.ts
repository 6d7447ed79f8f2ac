// The jobs that a visitor can choose: one for each function and each task of the suite.
import { KINDS } from '../suite/kinds.js';
import { isOurs } from '../suite/ratios.js';
import type { Line, Results } from '../suite/results.js';

export interface Topic {
  /** The name of the task or, outside a task, of the algorithm. */
  readonly id: string;
  readonly group: string;
  readonly title: string;
  /** The API to call for this job. */
  readonly name: string;
  readonly advice?: string | undefined;
}

const USE_ASYNC = "In a browser, its async hands a long message to WebCrypto's faster SHA-256.";
const USE_SEAL = 'For your own data call xchacha20poly1305.seal, which makes the nonce itself.';
const USE_OPEN = 'For your own data call xchacha20poly1305.open, on what seal has made.';

const JOBS: Record<string, [id: string, title: string, name: string, advice?: string][]> = {
  Messages: [
    ['mac', 'Tag a message', 'mac', 'Prepare it once with mac.withKey, as was done here.'],
    ['sign-fields', 'Tag several fields', 'macFields'],
    ['batch-mac', 'Tag many 32 B messages', 'mac.batch'],
    ['short-raw-key', 'Tag a short message, raw key', 'mac'],
    ['short-prepared-key', 'Tag a short message, prepared key', 'mac.withKey(key)'],
    ['short-hasher-mac', 'Tag a short message with a hasher', 'mac.withKey(key).create()'],
    ['async-mac', 'Tag a message, awaited', 'mac.async'],
    ['async-bytes', 'Tag a long message, awaited', 'mac.async'],
    ['js', 'Tag a message without WebAssembly', 'mac from brwhash/js'],
  ],
  'Tokens and encryption': [
    ['sign-token-sign', 'Sign a cookie or token', 'sign from brwhash/tokens'],
    ['sign-token-verify', 'Verify a cookie or token', 'verify from brwhash/tokens'],
    ['seal-token-seal', 'Encrypt a cookie or token', 'seal from brwhash/tokens'],
    ['seal-token-open', 'Decrypt a cookie or token', 'open from brwhash/tokens'],
    ['jwt-sign', 'Sign a JWT', 'sign from brwhash/jwt'],
    ['jwt-verify', 'Verify a JWT', 'verify from brwhash/jwt'],
    ['sign-url-sign', 'Sign a URL', 'signUrl from brwhash/tokens'],
    ['sign-url-verify', 'Verify a signed URL', 'verifyUrl from brwhash/tokens'],
    ['cipher-seal', 'Encrypt with a random nonce', 'xchacha20poly1305.seal'],
    ['cipher-open', 'Decrypt what was sealed', 'xchacha20poly1305.open'],
    ['cipher-encrypt', 'Encrypt', 'chacha20poly1305.encrypt', USE_SEAL],
    ['cipher-decrypt', 'Decrypt', 'chacha20poly1305.decrypt', USE_OPEN],
    ['cipher-encrypt-given', 'Encrypt into a given array', 'chacha20poly1305.encrypt', USE_SEAL],
    ['cipher-decrypt-given', 'Decrypt into a given array', 'chacha20poly1305.decrypt', USE_OPEN],
    ['hkdf', 'Derive a key', 'hkdfSha256'],
  ],
  'Files and streams': [
    ['async-file', 'Tag a file', 'mac.async'],
    ['async-blob', 'Tag a Blob', 'mac.async'],
    ['async-node-stream', 'Tag a Node stream', 'mac.async'],
    ['stream-verify', 'Verify a download as it arrives', 'verifyStream'],
    ['stream-encrypt', 'Encrypt a stream', 'encryptStream'],
    ['stream-decrypt', 'Decrypt a stream', 'decryptStream'],
  ],
  'The command': [
    ['command-file', 'Tag one file', 'brwhash FILE'],
    ['command-tag-many', 'Tag many small files', 'brwhash FILE…'],
    ['command-check-many', 'Check many small files', 'brwhash --check'],
    ['command-tree', 'Tag a folder', 'brwhash -r'],
    ['command-encrypt-file', 'Encrypt a file', 'brwhash encrypt'],
    ['command-decrypt-file', 'Decrypt a file', 'brwhash decrypt'],
    ['command-encrypt-pipe', 'Encrypt a pipe', 'brwhash encrypt'],
    ['command-decrypt-pipe', 'Decrypt a pipe', 'brwhash decrypt'],
  ],
  'HMAC and SHA-256': [
    ['hmacSha256', 'HMAC, as for a webhook', 'hmacSha256', USE_ASYNC],
    ['async-hmacSha256', 'HMAC, awaited', 'hmacSha256.async'],
    ['batch-hmacSha256', 'HMAC of many 32 B messages', 'hmacSha256.batch'],
    ['short-hasher-hmacSha256', 'HMAC with a hasher', 'hmacSha256.withKey(key).create()'],
    ['bundle', 'HMAC in a bundle with no addon', 'hmacSha256'],
    ['sha256', 'Hash content', 'sha256', USE_ASYNC],
    ['async-sha256', 'Hash content, awaited', 'sha256.async'],
  ],
  'Inside other libraries': [
    ['compat-hmac', "noble's hmac", 'sha256 from brwhash/compat'],
    ['compat-encrypt', "noble's ChaCha20-Poly1305", 'chacha20poly1305 from brwhash/compat'],
    ['compat-sigv4', 'Sign an AWS request', 'Sha256 from brwhash/compat'],
  ],
  'Hash tables': [['batch-siphash24', 'Hash many 32 B keys', 'siphash24.batch']],
};

const NAMED = new Map<string, Topic>(
  Object.entries(JOBS).flatMap(([group, jobs]) =>
    jobs.map(([id, title, name, advice]) => [id, { id, group, title, name, advice }] as const),
  ),
);

type Subject = Pick<Line, 'task' | 'algorithm' | 'kind'> & { readonly call?: string };

export const topicId = ({ task, algorithm }: Subject): string => task ?? algorithm;

/** Any other function or task, such as one from a later release, is shown under its own name. */
export function topicOf(subject: Subject): Topic {
  const id = topicId(subject);
  const name = subject.task === undefined ? id : (subject.call ?? id);
  return NAMED.get(id) ?? { id, group: `Other: ${KINDS[subject.kind].label}`, title: name, name };
}

/** The topics without duplicates, with the named jobs first. */
export function topicsOf(subjects: readonly Subject[]): Topic[] {
  const found = new Map(subjects.map((subject) => [topicId(subject), topicOf(subject)]));
  return [...new Set([...NAMED.keys(), ...found.keys()])].flatMap((id) => found.get(id) ?? []);
}

export const topicsIn = ({ lines }: Results): Topic[] => topicsOf(lines.filter(isOurs));
