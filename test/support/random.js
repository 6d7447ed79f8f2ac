/** A seeded generator, for the fuzzers that run without the test runner. */
export function randomFrom(seed) {
  let state = BigInt(seed);
  const below = (limit) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Math.floor((Number(state >> 32n) / 2 ** 32) * limit);
  };
  return { below, pick: (list) => list[below(list.length)] };
}
