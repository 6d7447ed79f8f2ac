// Faults that the checks must catch. `npm run check -- --faults` plants them.

export interface Fault {
  readonly part: string;
  readonly title: string;
  readonly file: string;
  /** It occurs once in the file, and `bad` takes its place. */
  readonly good: string;
  readonly bad: string;
  /** What the check must print as it fails. */
  readonly says: RegExp;
  /** For `npm run check`, where they are not just --quick. */
  readonly options?: readonly string[];
  /** The Wasm modules must be built again. */
  readonly inWasm?: boolean;
}

const EARLY_EXIT = {
  title: 'a comparison of tags that stops early',
  file: 'src/encoding/digest.ts',
  good: 'i < digest.length; i++) difference |=',
  bad: 'i < digest.length && difference === 0; i++) difference |=',
};

const OVER_READ = {
  title: 'a load past the message that changes no digest',
  file: 'native/lib/partial.h',
  good: 'return load<u32>(bytes) | u64{load<u32>(bytes + count - 4)} << 8 * (count - 4);',
  bad: 'return load<u64>(bytes) & low_bits(unsigned(8 * count));',
};

const assuming = (feature: string, good: string, bad: string, says: RegExp): Fault => ({
  part: 'dispatch/emulated',
  title: `taking ${feature} for granted`,
  file: 'native/lib/cpu.cc',
  good,
  bad,
  says,
  options: ['--quick', '--only', `no ${feature}`],
});

export const FAULTS: readonly Fault[] = [
  {
    part: 'limbs/proof',
    title: 'a 26-bit carry left out',
    file: 'native/lib/field/radix26.h',
    good: 'step < 9',
    bad: 'step < 8',
    says: /two pieces of a word overlap/,
  },
  {
    part: 'limbs/proof',
    title: 'a 48-bit limb with three bits too many',
    file: 'native/lib/field/radix48.h',
    good: 'top & low_bits(kTopBits)',
    bad: 'top & low_bits(kTopBits + 3)',
    says: /a product loses its high half/,
  },
  {
    part: 'limbs/proof',
    title: 'a sum of 64-bit words that loses its carry',
    file: 'native/lib/field/radix64.h',
    good: 'add_words<3>(sum.word + 1, {low(p10), high(p10), 0});',
    bad: 'add_words<2>(sum.word + 1, {low(p10), high(p10)});',
    says: /a carry leaves the last word/,
  },
  {
    part: 'limbs/proof',
    title: 'levels so large that only a deep stack overflows',
    file: 'native/lib/brw/trees.h',
    good: ' + F::blocks(last_row)));',
    bad: `${' + F::blocks(last_row)'.repeat(5)}));`,
    says: /\d{16} bytes: a limb overflows/,
  },
  {
    part: 'limbs/twins',
    title: 'a wrong carry in the assembly',
    file: 'native/lib/asm/radix26_avx2.inc',
    good: 'vpsrlq $(23), S4, T',
    bad: 'vpsrlq $(24), S4, T',
    says: /brw_avx2 \(127\) differs/,
  },
  {
    part: 'limbs/counters',
    title: 'a count of bytes in 32 bits',
    file: 'native/lib/packets.h',
    good: 'count_of_bytes = before + size;',
    bad: 'count_of_bytes = u32(before + size);',
    says: /FAIL.*sha256.* on native.*passes each edge/,
  },
  {
    part: 'constant-time/kernels',
    title: 'a branch in the last reduction',
    file: 'native/lib/field/residue.h',
    good: 'add_wrapping(x.word, {P::kOffset * excess, 0});',
    bad: 'if (excess != 0) add_wrapping(x.word, {P::kOffset, 0});',
    says: /branches on a secret/,
  },
  {
    ...EARLY_EXIT,
    part: 'constant-time/calls',
    says: /verify of bytes, \d+ bytes: a secret decided/,
  },
  {
    part: 'constant-time/calls',
    title: 'an address made of the key in Wasm',
    file: 'wasm/entry.cc',
    good: 'const size_t length = slot.request.message_length;',
    bad: 'const size_t length = slot.request.message_length;\n  wipe(slot.lengths + slot.key[0], 1);',
    says: /on wasm-simd128, .* a secret decided/,
    inWasm: true,
  },
  {
    ...EARLY_EXIT,
    part: 'timing',
    says: /differs .* hmacSha512\.verify of bytes/,
    options: ['--only', 'verify of bytes'],
  },
  {
    part: 'timing',
    title: 'a short cut for a key of zeros',
    file: 'native/lib/brw/squares.h',
    good: 'x = F::reduce(F::multiply(x, x));',
    bad: 'if (power[0].word[0] != 0) x = F::reduce(F::multiply(x, x));',
    says: /differs .* decbrwhash1305 on native/,
    options: ['--only', 'decbrwhash1305 on native'],
  },
  {
    part: 'avalanche/bias',
    title: 'a SipHash that ends two rounds early',
    file: 'native/lib/sip/sip.h',
    good: 'rounds<kD>();',
    bad: 'rounds<kD - 2>();',
    says: /the worst bias of siphash13 at 4 B/,
    options: ['--quick', '--only', 'siphash13'],
  },
  { ...OVER_READ, part: 'memory/guards', says: /sip\w+ of \w+ reaches outside its arguments/ },
  {
    part: 'memory/guards',
    title: 'a store before the digest',
    file: 'native/lib/poly/poly1305.h',
    good: 'store(tag, sum[0]);',
    bad: 'store(tag, sum[0]);\n    wipe(tag - 1, 1);',
    says: /poly1305 of \w+ reaches outside its arguments/,
  },
  {
    part: 'memory/sanitizers',
    title: 'an array on the stack that is too short',
    file: 'native/lib/poly/horner.h',
    good: 'bytes_[(kMaxSize + 31) / 16 * 16]',
    bad: 'bytes_[kMaxSize + 8]',
    says: /AddressSanitizer: (stack-buffer-overflow|unknown-crash)/,
  },
  {
    part: 'memory/sanitizers',
    title: 'a shift by more than 63',
    file: 'native/lib/partial.h',
    good: '<< 8 * (count - 4)',
    bad: '<< 8 * (count + 4)',
    says: /runtime error: shift exponent/,
  },
  { ...OVER_READ, part: 'memory/wasm', says: /AddressSanitizer/, options: [] },
  {
    part: 'memory/registers',
    title: 'a routine that uses r12 without saving it',
    file: 'native/lib/asm/sip_avx2.S',
    good: 'BEGIN \\name, 0',
    bad: 'BEGIN \\name, 0\n    mov COUNT, %r12',
    says: /sip1_absorb_avx2 leaves the wrong value in r12/,
  },
  assuming('AVX2', 'bit_AVX2 | bit_BMI2', 'bit_BMI2', /mac:avx2|SIGILL/),
  assuming('PCLMULQDQ', 'has_all(ecx, bit_PCLMUL)', 'true', /hash2l128:avx2_pclmul/),
  assuming('ADX', 'has_all(ebx, bit_ADX)', 'true', /SIGILL/),
  assuming('SHA-NI', 'has_all(ebx, bit_SHA)', 'true', /sha256:sha_ni|SIGILL/),
  {
    part: 'fuzz/sequences',
    title: 'a clone that shares its state',
    file: 'src/api/progress.ts',
    good: 'state = { bytes: this.state().bytes.slice()',
    bad: 'state = { bytes: this.state().bytes',
    says: /Caused by: AssertionError: \w+ on /,
  },
  {
    part: 'fuzz/sequences',
    title: 'a clone that forgets half of a surrogate pair',
    file: 'src/api/progress.ts',
    good: 'copy.half = this.half;',
    bad: '',
    says: /Caused by: AssertionError: \w+ on /,
  },
  {
    part: 'fuzz/kernels',
    title: 'a summary that is copied short',
    file: 'native/lib/brw/decbrwhash.h',
    good: 'copy(state.stack, summary, levels_size(c));',
    bad: 'copy(state.stack, summary, levels_size(c) - 8);',
    says: /differs with the seed/,
  },
  {
    part: 'fuzz/text',
    title: 'g as a hex digit',
    file: 'src/encoding/from-hex.ts',
    good: '0x61, 0x66',
    bad: '0x61, 0x67',
    says: /FAIL.*fromHex takes just what is hex/,
  },
  {
    part: 'fuzz/text',
    title: 'Base64 in either case',
    file: 'src/encoding/digits.ts',
    good: "encoding === 'hex' ? 0x20202020 : 0",
    bad: '0x20202020',
    says: /FAIL.*no other text verifies/,
  },
  {
    part: 'fuzz/lists',
    title: "a list's name that loses its leading spaces",
    file: 'src/cli/list-format.ts',
    good: '[ *]?',
    bad: '[ *]*',
    says: /FAIL.*as a second parser reads it/,
  },
  {
    part: 'boundary/addon',
    title: 'a digest that is written over the state in use',
    file: 'native/addon/pieces.h',
    good: 'made = reinterpret_cast<uint8_t*>(digest);',
    bad: 'made = output;',
    says: /wrote outside its arrays|SIGSEGV/,
  },
  {
    part: 'boundary/api',
    title: "a view's own length believed",
    file: 'src/encoding/bytes.ts',
    good: '0 : elementCount(bytes)',
    bad: '0 : elementCount(bytes) && bytes.length',
    says: /FAIL.*no member of a view is believed/,
  },
  {
    part: 'boundary/api',
    title: "Wasm's stack left where an overflow put it",
    file: 'wasm/entry.cc',
    good: '"global.set __stack_pointer"',
    bad: '"drop"',
    says: /FAIL.*on wasm.*a stack that overflows/,
    inWasm: true,
  },
  {
    part: 'wiping/scan',
    title: 'an outgrown state that is dropped unwiped',
    file: 'src/backends/native.ts',
    good: 'old.fill(0);',
    bad: '',
    says: /, 70001 bytes: expected [1-9]/,
  },
  {
    part: 'wiping/scan',
    title: "the key's powers left in Wasm memory",
    file: 'native/lib/brw/decbrwhash.h',
    good: 'powers.clear();',
    bad: '',
    says: /FAIL.*wasm-simd128 > '?mac'? leaves no secret/,
    inWasm: true,
  },
  {
    part: 'api/report',
    title: 'an exported type that is gone',
    file: 'src/index.ts',
    good: '  Tag,\n',
    bad: '',
    says: /- export type Tag/,
  },
  {
    part: 'api/report',
    title: "a prepared key's member that is gone, though its type still has it",
    file: 'src/api/shapes.ts',
    good: '    destroy,\n    ...own',
    bad: '    dispose: destroy,\n    ...own',
    says: /- mac\.withKey: .* destroy\(\)/,
  },
  {
    part: 'fuzz/tokens',
    title: "a token's value in a second spelling",
    file: 'src/tokens/base64url.ts',
    good: '!endsWell || ',
    bad: '',
    says: /FAIL .* a token verifies in its own spelling/,
  },
  {
    part: 'wiping/scan',
    title: "HKDF's extracted key left behind",
    file: 'src/algorithms/hkdf.ts',
    good: 'prk.fill(0);',
    bad: '',
    says: /FAIL .* HKDF leaves nothing/,
  },
];
