// The expected tag of AEGISMAC-128X with an all-zero nonce, from draft-irtf-cfrg-aegis-aead. Each
// lane has a state of eight blocks.
type Block = Uint8Array;
type State = Block[];

const double = (byte: number): number => (byte << 1) ^ (0x11b * (byte >> 7));

/** FIPS 197, section 5.1.1. The powers of 3 are the field's units, so 3^i inverts 3^(255 − i). */
const SBOX = new Uint8Array(256).fill(0x63);
const powers = [1];
for (let i = 0; i < 255; i++) powers.push(powers[i] ^ double(powers[i]));
for (const [i, x] of powers.entries()) {
  const spread = x ^ (x << 1) ^ (x << 2) ^ (x << 3) ^ (x << 4);
  SBOX[powers[255 - i]] = spread ^ (spread >> 8) ^ 0x63;
}

const xor = (a: Block, b: Block): Block => a.map((byte, i) => byte ^ (b[i] ?? 0));

function aesRound(block: Block, key: Block): Block {
  const shifted = block.map((_, i) => SBOX[block[(5 * i) % 16]]);
  const below = (i: number, rows: number): number => shifted[(i & 12) + ((i + rows) & 3)];
  return key.map(
    (byte, i) => byte ^ double(below(i, 0) ^ below(i, 1)) ^ below(i, 1) ^ below(i, 2) ^ below(i, 3),
  );
}

const update = (state: State, m0: Block, m1: Block): State =>
  state.map((block, i) =>
    aesRound(state[(i + 7) % 8], i % 4 === 0 ? xor(block, i === 0 ? m0 : m1) : block),
  );

const FIBONACCI = Uint8Array.of(0, 1, ...new Uint8Array(30));
for (let i = 2; i < 32; i++) FIBONACCI[i] = FIBONACCI[i - 1] + FIBONACCI[i - 2];
const [C0, C1] = [FIBONACCI.subarray(0, 16), FIBONACCI.subarray(16)];

function start(key: Block, lane: number, lanes: number): State {
  const context = Uint8Array.of(lane, lanes - 1);
  let state = [key, C1, C0, C1, key, xor(key, C0), xor(key, C1), xor(key, C0)];
  for (let round = 0; round < 10; round++) {
    const marked = state.map((block, i) => (i % 4 === 3 ? xor(block, context) : block));
    state = update(marked, new Uint8Array(16), key);
  }
  return state;
}

function finish(state: State, count: number): State {
  const t = xor(state[2], new Uint8Array(BigUint64Array.of(BigInt(count), 128n).buffer));
  return Array.from({ length: 7 }).reduce<State>((last) => update(last, t, t), state);
}

const tagOf = (state: State): Block => state.slice(0, 7).reduce(xor);

export function aegisMac(lanes: number, key: Block, message: Uint8Array): Block {
  const blockAt = (i: number): Block => message.subarray(16 * i, 16 * i + 16);
  const states = Array.from({ length: lanes }, (_, lane) => {
    let state = start(key, lane, lanes);
    for (let i = 0; 16 * i < message.length; i += 2 * lanes) {
      state = update(state, blockAt(i + lane), blockAt(i + lanes + lane));
    }
    return finish(state, 8 * message.length);
  });
  let [first] = states;
  for (let i = 0; i < lanes; i += 2) first = update(first, tagOf(states[i]), tagOf(states[i + 1]));
  return tagOf(finish(first, lanes));
}
