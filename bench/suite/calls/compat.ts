// `brwhash/compat`: one call of another library, with our part in it and with its own.
import { chacha20poly1305 } from '@noble/ciphers/chacha.js';
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { Sha256 } from '@smithy/core/checksum';
import { SignatureV4 } from '@smithy/signature-v4';
import * as compat from 'brwhash/compat';
import { type Bytes, VERSIONS } from '../peer.js';
import type { Task } from '../tasks/task.js';
import { BYTES } from './inputs.js';
import { offersOf } from './portable.js';
import { type Awaitable, isSame, ourOffer, taskOf, type Way } from './ways.js';

interface Swap<Part> extends Pick<Task, 'name' | 'sizes'> {
  readonly algorithm: string;
  readonly call: string;
  /** What the call is given. */
  readonly label?: string;
  readonly library: readonly [name: string, version: string];
  readonly parts: readonly [ours: Part, theirs: Part];
  readonly use: (part: Part, key: Bytes) => (message: Bytes) => Awaitable<unknown>;
}

function swapTask<Part>({
  algorithm,
  call,
  label = 'bytes',
  library,
  parts,
  use,
  ...task
}: Swap<Part>): Task {
  const [ours, theirs] = parts.map(
    (part) =>
      (key: Bytes): Way<Bytes> => ({
        run: use(part, key),
        isRight: async (result, message) => isSame(result, await use(parts[1], key)(message)),
      }),
  );
  return taskOf({
    ...{ ...task, input: { ...BYTES, label } },
    ours: ourOffer(algorithm, `with brwhash/compat, ${call}`, ours),
    peers: [offersOf(...library)(algorithm, theirs, `${library[0]}'s own`)],
  });
}

const NOBLE = {
  sizes: [64, 1024, 2 ** 16],
  library: ['noble', VERSIONS['@noble/hashes']],
} as const;
const NONCE = new Uint8Array(12);
const SIGNING = { signingDate: new Date(0) };

const sigV4Task = (name: string, sizes: number[], hasBody: boolean): Task =>
  swapTask<typeof Sha256>({
    ...{ name, sizes, algorithm: 'sha256', call: 'SigV4', label: hasBody ? 'a body' : 'no body' },
    library: ['the AWS SDK', VERSIONS['@smithy/core']],
    parts: [compat.Sha256, Sha256],
    use(sha256) {
      const credentials = { accessKeyId: 'AKIDMADEUP', secretAccessKey: 'made up' };
      const signer = new SignatureV4({ credentials, region: 'eu-west-1', service: 's3', sha256 });
      const target = { method: 'PUT', protocol: 'https:', hostname: 'example.com', path: '/key' };
      const request = { ...target, headers: { host: target.hostname }, body: undefined as unknown };
      return async (message) => {
        request.body = hasBody ? message : undefined;
        return (await signer.sign(request, SIGNING)).headers.authorization;
      };
    },
  });

export const compatTasks = (): Task[] => [
  swapTask<Parameters<typeof hmac>[0]>({
    ...{ ...NOBLE, name: 'compat-sha256', algorithm: 'sha256', call: "noble's sha256" },
    parts: [compat.sha256, sha256],
    use: (hash) => hash,
  }),
  swapTask<Parameters<typeof hmac>[0]>({
    ...{ ...NOBLE, name: 'compat-hmac', algorithm: 'hmacSha256', call: "noble's hmac" },
    parts: [compat.sha256, sha256],
    use: (hash, key) => (message) => hmac(hash, key, message),
  }),
  swapTask({
    ...{ ...NOBLE, name: 'compat-encrypt', algorithm: 'chacha20poly1305', call: "noble's encrypt" },
    library: ['noble', VERSIONS['@noble/ciphers']],
    parts: [compat.chacha20poly1305, chacha20poly1305],
    use: (cipher, key) => (message) => cipher(key, NONCE).encrypt(message),
  }),
  // Its size is about that of the text that is signed.
  sigV4Task('compat-sigv4', [300], false),
  sigV4Task('compat-sigv4-body', [2 ** 14, 2 ** 16, 2 ** 20], true),
];
