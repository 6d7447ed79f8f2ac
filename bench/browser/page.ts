// Runs in Chromium, in alternating rounds: decbrwhash1305 beside libsodium.js, and hmacSha256 beside
// WebCrypto.
import { backend, decbrwhash1305, hmacSha256 } from 'brwhash';
import sodium from 'libsodium-wrappers-sumo';
import { WASM_TARGETS } from './wasm-targets.js';

export interface Race {
  readonly ours: string;
  readonly peer: string;
  readonly size: number;
  readonly target: number | undefined;
  /** For each round, the nanoseconds that a message takes us, and the peer. */
  readonly rounds: number[][];
}

/** Messages between two looks at the clock, which a browser makes coarse. */
const RUN = 100;

async function nanosecondsEach(run: () => unknown, milliseconds: number): Promise<number> {
  const start = performance.now();
  let count = 0;
  for (; performance.now() - start < milliseconds; count += RUN) await run();
  return ((performance.now() - start) * 1e6) / count;
}

async function alternate(sides: readonly (() => unknown)[]): Promise<number[][]> {
  for (const side of sides) await nanosecondsEach(side, 300);
  const rounds: number[][] = [];
  for (let round = 0; round < 41; round++) {
    rounds.push([]);
    for (const i of round % 2 === 0 ? [0, 1] : [1, 0]) {
      rounds[round][i] = await nanosecondsEach(sides[i], 25);
    }
  }
  return rounds;
}

async function againstSodium(): Promise<Race[]> {
  await sodium.ready;
  const key = decbrwhash1305.generateKey();
  const theirKey = sodium.crypto_onetimeauth_keygen();
  const digest = new Uint8Array(decbrwhash1305.outputLength);
  const ours = `${backend().name} decbrwhash1305`;
  const peer = 'libsodium.js Poly1305';

  const races: Race[] = [];
  const run = async (label: string, size: number, output?: Uint8Array, target?: number) => {
    const message = crypto.getRandomValues(new Uint8Array(size));
    const rounds = await alternate([
      () => {
        for (let i = 0; i < RUN; i++) decbrwhash1305(key, message, output);
      },
      () => {
        for (let i = 0; i < RUN; i++) sodium.crypto_onetimeauth(message, theirKey);
      },
    ]);
    races.push({ ours: label, peer, size, target, rounds });
  };
  for (const [size, target] of WASM_TARGETS) await run(ours, size, undefined, target);
  for (const size of [64, 1024]) await run(`${ours}, into an array`, size, digest);
  return races;
}

async function againstWebCrypto(): Promise<Race[]> {
  const key = hmacSha256.generateKey();
  const sign = hmacSha256.withKey(key);
  const algorithm = { name: 'HMAC', hash: 'SHA-256' };
  const theirKey = await crypto.subtle.importKey('raw', key, algorithm, false, ['sign']);
  const ours = `${backend().name} hmacSha256, prepared key`;

  const races: Race[] = [];
  for (const [size, target] of [[64, 1], [1024, 1], [16 * 1024]]) {
    const message = crypto.getRandomValues(new Uint8Array(size));
    const theirs = (): Promise<ArrayBuffer> => crypto.subtle.sign('HMAC', theirKey, message);
    if (!sign.verify(message, await theirs())) throw new Error('the two sides disagree');

    const loop = (): void => {
      for (let i = 0; i < RUN; i++) sign(message);
    };
    const peers = {
      'WebCrypto, each awaited': async () => {
        for (let i = 0; i < RUN; i++) await theirs();
      },
      [`WebCrypto, ${RUN} at once`]: () => Promise.all(Array.from({ length: RUN }, theirs)),
    };
    for (const [peer, run] of Object.entries(peers)) {
      races.push({ ours, peer, size, target, rounds: await alternate([loop, run]) });
    }
  }
  return races;
}

export async function race(): Promise<Race[]> {
  return [...(await againstSodium()), ...(await againstWebCrypto())];
}
