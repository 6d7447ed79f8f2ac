// ChaCha20 (RFC 8439, section 2.3) and XChaCha20. `input` is state words 12 to 15.

const CONSTANT = new TextEncoder().encode('expand 32-byte k');

function bytesOf(words) {
  return Uint8Array.from({ length: 4 * words.length }, (_, i) => words[i >> 2] >>> (8 * (i & 3)));
}

/** The state before and after the twenty rounds. */
function rounds(key, input) {
  const state = new DataView(Uint8Array.of(...CONSTANT, ...key, ...input).buffer);
  const initial = Uint32Array.from({ length: 16 }, (_, i) => state.getUint32(4 * i, true));
  const x = initial.slice();
  const mix = (sum, addend, target, shift) => {
    x[sum] += x[addend];
    x[target] ^= x[sum];
    x[target] = (x[target] << shift) | (x[target] >>> (32 - shift));
  };
  for (let round = 0; round < 20; round++) {
    for (let a = 0; a < 4; a++) {
      const [b, c, d] = [1, 2, 3].map((row) => 4 * row + ((a + (round % 2) * row) % 4));
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return { initial, x };
}

export function chacha20Block(key, input) {
  const { initial, x } = rounds(key, input);
  return bytesOf(x.map((word, i) => word + initial[i]));
}

export function hchacha20(key, nonce) {
  const { x } = rounds(key, nonce.subarray(0, 16));
  return bytesOf([...x.subarray(0, 4), ...x.subarray(12)]);
}

/** The first block of the key stream. */
export function xchacha20Block(key, nonce) {
  return chacha20Block(hchacha20(key, nonce), [...new Uint8Array(8), ...nonce.subarray(16)]);
}
