// `brwhash/compat`: one call of another library, with our part in it and with its own.

import * as compat from 'brwhash/compat';
import { load, type Version, versionOf } from '../packages.js';
import type { Bytes } from '../peer.js';
import type { Task } from '../tasks/task.js';
import { BYTES } from './inputs.js';
import { offersOf } from './portable.js';
import { type Awaitable, isSame, ourOffer, taskOf, type Way } from './ways.js';

interface Swap<Part> extends Pick<Task, 'name' | 'sizes'> {
  readonly algorithm: string;
  readonly call: string;
  /** What the call is given. */
  readonly label?: string;
  readonly library: readonly [name: string, version: Version];
  readonly ours: Part;
  readonly theirs: () => Promise<Part>;
  readonly use: (part: Part, key: Bytes) => Awaitable<(message: Bytes) => unknown>;
}

function swapTask<Part>({
  algorithm,
  call,
  label = 'bytes',
  library,
  ours,
  theirs,
  use,
  ...task
}: Swap<Part>): Task {
  async function wayWith(part: Part, key: Bytes): Promise<Way<Bytes>> {
    const [run, expected] = [await use(part, key), await use(await theirs(), key)];
    return { run, isRight: async (result, message) => isSame(result, await expected(message)) };
  }
  const own = async (key: Bytes): Promise<Way<Bytes>> => wayWith(await theirs(), key);
  return taskOf({
    ...{ ...task, input: { ...BYTES, label } },
    ours: ourOffer(algorithm, `with brwhash/compat, ${call}`, (key) => wayWith(ours, key)),
    peers: [offersOf(...library)(algorithm, own, `${library[0]}'s own`)],
  });
}

const NOBLE = {
  sizes: [64, 1024, 2 ** 16],
  library: ['noble', versionOf('@noble/hashes')],
} as const;
type NobleHash = Parameters<typeof import('@noble/hashes/hmac.js').hmac>[0];
const SHA256 = {
  ours: compat.sha256,
  theirs: async () => (await load('@noble/hashes/sha2.js')).sha256,
};
const NONCE = new Uint8Array(12);
const SIGNING = { signingDate: new Date(0) };

const sigV4Task = (name: string, sizes: number[], hasBody: boolean): Task =>
  swapTask<typeof import('@smithy/core/checksum').Sha256>({
    ...{ name, sizes, algorithm: 'sha256', call: 'SigV4', label: hasBody ? 'a body' : 'no body' },
    library: ['the AWS SDK', versionOf('@smithy/core')],
    ours: compat.Sha256,
    theirs: async () => (await load('@smithy/core/checksum')).Sha256,
    async use(sha256) {
      const { SignatureV4 } = await load('@smithy/signature-v4');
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
  swapTask<NobleHash>({
    ...{ ...NOBLE, name: 'compat-sha256', algorithm: 'sha256', call: "noble's sha256" },
    ...SHA256,
    use: (hash) => hash,
  }),
  swapTask<NobleHash>({
    ...{ ...NOBLE, name: 'compat-hmac', algorithm: 'hmacSha256', call: "noble's hmac" },
    ...SHA256,
    async use(hash, key) {
      const { hmac } = await load('@noble/hashes/hmac.js');
      return (message) => hmac(hash, key, message);
    },
  }),
  swapTask<typeof import('@noble/ciphers/chacha.js').chacha20poly1305>({
    ...{ ...NOBLE, name: 'compat-encrypt', algorithm: 'chacha20poly1305', call: "noble's encrypt" },
    library: ['noble', versionOf('@noble/ciphers')],
    ours: compat.chacha20poly1305,
    theirs: async () => (await load('@noble/ciphers/chacha.js')).chacha20poly1305,
    use: (cipher, key) => (message) => cipher(key, NONCE).encrypt(message),
  }),
  // Its size is about that of the text that is signed.
  sigV4Task('compat-sigv4', [300], false),
  sigV4Task('compat-sigv4-body', [2 ** 14, 2 ** 16, 2 ** 20], true),
];
