// Sets up the lines of a heat (see kinds.ts): ours, and the peers that each is compared with.
import { type Algorithm, algorithms, backend } from 'brwhash';
import { backends } from 'brwhash/backends';
import { MissingPackage } from './packages.js';
import {
  type AlgorithmInfo,
  type Bytes,
  type Call,
  type Check,
  OUR_VERSION,
  type Peer,
} from './peer.js';
import type { Job } from './plan.js';
import { FOREIGN, referenceOf, WITHOUT_DIGEST } from './references.js';
import { type Line, OURS, type Results } from './results.js';
import { ourOther, type Task } from './tasks/task.js';

export interface Runner {
  readonly line: Line;
  readonly call: Call | Check;
  /** Runners that must return the same digest share this function. */
  readonly expected: (message: Bytes) => Uint8Array;
}

const named = (all: object, name: string): Algorithm => all[name as keyof object];

/** Allocated outside V8's heap, like a `Buffer`, so that neither side pays to move it there. */
const newBytes = (length: number): Bytes => new Uint8Array(new ArrayBuffer(length));

// libsodium's HMAC takes only 32-byte keys, and HMAC pads a key with zeros. So longer keys end in
// zeros.
const KEY = newBytes(256);
crypto.getRandomValues(KEY.subarray(0, 32));
const keyFor = ({ keyLength }: AlgorithmInfo): Bytes => KEY.subarray(0, keyLength);

function startOurs(hash: Algorithm, form: Line['output']): Pick<Runner, 'call'> & { text: string } {
  const key = keyFor(hash);
  const isOneTime = hash.keyLength > 0 && !('withKey' in hash);
  const output = form === 'given' ? newBytes(hash.outputLength) : undefined;
  const textOf = (head: string): string => `${head}${output ? ', output' : ''})`;
  if (isOneTime) {
    const oneTime: Algorithm = hash;
    return {
      call: (message) => oneTime(key, message, output) as Uint8Array,
      text: textOf(`${oneTime.name}(key, message`),
    };
  }
  const ready = (hash.keyLength > 0 ? hash.withKey(key) : hash) as unknown as {
    (message: Bytes | Bytes[], output?: Bytes): Uint8Array;
    create(): object;
  };
  const name = hash.keyLength > 0 ? 'preparedKey' : hash.name;
  return 'next' in ready.create()
    ? { call: (message) => ready([message], output), text: textOf(`${name}([message]`) }
    : { call: (message) => ready(message, output), text: textOf(`${name}(message`) };
}

export function memoised<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => made.get(key) ?? (made.set(key, make(key)).get(key) as V);
}

const infoOf = (name: string): AlgorithmInfo =>
  FOREIGN[name] ?? WITHOUT_DIGEST[name] ?? named(algorithms, name);

const digestOf = memoised(
  (name: string): Runner['expected'] =>
    (message) =>
      referenceOf(name)(keyFor(infoOf(name)), message),
);

const idOf = (owner: string, algorithm: string, output: string): string =>
  `${algorithm}/${owner}/${output}`;

async function startPeer({ start, reference, output, ...peer }: Peer): Promise<Runner> {
  const { library, algorithm } = peer;
  const version = typeof peer.version === 'function' ? peer.version() : peer.version;
  const info = infoOf(algorithm);
  const { kind, needsNonce } = info;
  const form = output ?? 'new';
  const id = idOf(library, algorithm, form);
  return {
    line: {
      ...{ id, ...peer, version, backend: null, kind, ...(needsNonce && { needsNonce }) },
      ...{ output: form, peers: [], points: [] },
    },
    call: await start(keyFor(info), newBytes(info.outputLength)),
    expected: reference ? (message) => reference(keyFor(info), message) : digestOf(algorithm),
  };
}

function ourRunners(job: Job, algorithm: string, rivals: readonly Line[]): Runner[] {
  const chosen = backends.filter(({ name }) => job.backends.includes(name));
  return chosen.flatMap(({ name: backend, algorithms: all }, rank) =>
    (['new', 'given'] as const).flatMap((output): Runner[] => {
      const like = rivals.filter((rival) => rival.output === output);
      // To save time, a peer that fills an array and has a different algorithm is compared only
      // with the best back end.
      const isWanted = like.some((rival) => rank === 0 || rival.algorithm === algorithm);
      if (output === 'given' && !isWanted) return [];
      const hash = named(all, algorithm);
      const { call, text } = startOurs(hash, output);
      const line: Line = {
        ...{ id: idOf(backend, algorithm, output), library: OURS, version: OUR_VERSION, backend },
        ...{ algorithm, kind: hash.kind, output, call: text },
        ...{ peers: like.map(({ id }) => id), points: [] },
      };
      return [{ line, call, expected: digestOf(algorithm) }];
    }),
  );
}

export interface Field {
  readonly runners: readonly Runner[];
  readonly skipped: Results['skipped'];
}

const reasonOf = ({ message }: Error): string => message.split('\n')[0].slice(0, 200);

/** A project may have a release of a peer whose calls differ. It throws here, and is skipped. */
async function tryOut({ call }: Runner): Promise<void> {
  const message = newBytes(64);
  await ('check' in call ? call.check(message) : call(message));
}

async function startPeers(peers: readonly Peer[]): Promise<Field> {
  const [runners, skipped]: [Runner[], Field['skipped']] = [[], []];
  for (const peer of peers) {
    try {
      const runner = await startPeer(peer);
      if (typeof peer.version === 'function') await tryOut(runner);
      runners.push(runner);
    } catch (error) {
      const isOther = typeof peer.version === 'function' && !(error instanceof MissingPackage);
      const reason =
        (isOther ? `this release of ${peer.library} does not fit: ` : '') +
        reasonOf(error as Error);
      skipped.push({ id: idOf(peer.library, peer.algorithm, peer.output ?? 'new'), reason });
    }
  }
  return { runners, skipped };
}

export async function fieldOf(job: Job, peers: readonly Peer[]): Promise<Field> {
  const rivalsOf = (name: string): readonly string[] =>
    peers.some(({ algorithm }) => algorithm === name) ? [name] : job.substitutes;
  const wanted = job.algorithms.flatMap(rivalsOf);

  const { runners: theirs, skipped } = await startPeers(
    peers.filter(
      ({ algorithm, library }) =>
        wanted.includes(algorithm) && (job.peers?.includes(library) ?? true),
    ),
  );
  const ours = job.algorithms.flatMap((name) => {
    const rivals = theirs.filter(({ line }) => rivalsOf(name).includes(line.algorithm));
    return ourRunners(
      job,
      name,
      rivals.map(({ line }) => line),
    );
  });
  return { runners: [...ours, ...theirs], skipped };
}

export async function fieldOfTask(task: Task): Promise<Field> {
  const name = task.backend ?? backend().name;
  const ours = await startPeer(ourOther(task.ours)).catch((error: Error) => {
    // Our side of some tasks runs inside a peer.
    if (error instanceof MissingPackage) return error;
    throw error;
  });
  const id = idOf(name, task.ours.algorithm, task.ours.output ?? 'new');
  if (ours instanceof Error) {
    return { runners: [], skipped: [{ id: `${id}/${task.name}`, reason: reasonOf(ours) }] };
  }
  const { runners: theirs, skipped } = await startPeers(task.peers);
  const runners = [ours, ...theirs];
  Object.assign(ours.line, { backend: name, id });
  for (const each of [...runners.map(({ line }) => line), ...skipped]) each.id += `/${task.name}`;
  for (const { line } of runners) line.task = task.name;
  ours.line.peers = theirs.map(({ line }) => line.id);
  return { runners, skipped };
}
