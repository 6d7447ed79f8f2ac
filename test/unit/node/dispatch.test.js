// Which kernel each set of CPU features gets. The other files test all these kernels, as `hosts`.
import { algorithms } from 'brwhash';
import { expect, test } from 'vitest';
import { hosts } from '../../support/hosts.js';
import { cpuFlags, loadAddon, node, skipWithout, watchAddon } from '../../support/process.js';

const AVX2 = ['avx2', 'bmi2'];
const AVX512 = [...AVX2, 'avx512f', 'avx512vl', 'avx512bw', 'avx512dq'];
const NEEDS = {
  'native-avx512ifma': [...AVX512, 'avx512ifma'],
  'native-avx512': AVX512,
  'native-avx2': AVX2,
  'native-neon': ['asimd'],
  'native-portable': [],
};

test('a back end is offered exactly when the system reports what it needs', ({ skip }) => {
  skip(!cpuFlags, 'this system has no /proc/cpuinfo to compare with');
  const usable = (name) => NEEDS[name].every((flag) => cpuFlags.includes(flag));
  expect(loadAddon().backends()).toEqual(Object.keys(NEEDS).filter(usable));
});

test.for([
  ['', 'native-avx512ifma', 'avx512ifma'],
  ['avx512ifma', 'native-avx512', 'avx512'],
  ['avx512f', 'native-avx2', 'avx2'],
  ['avx2', 'native-portable', 'portable'],
])('BRWHASH_DISABLE=%s leaves %s as the best back end', ([disabled, backend, table], { skip }) => {
  skipWithout(['sse4_1', ...NEEDS[backend]], skip);
  const addon = loadAddon();
  expect(addon.backends(disabled)[0]).toBe(backend);
  for (const name of ['mac', 'poly1305']) expect(addon.bind(backend, name, '').table).toBe(table);
});

const NAMES = ['hash2l128', 'vechash2l256', 'siphash24', 'mac'];

test.for([
  ['', [...AVX2, 'vpclmulqdq'], 'native-avx2', ['vpclmul', 'avx2', 'avx2']],
  ['vpclmulqdq', [...AVX2, 'pclmulqdq'], 'native-avx2', ['avx2_pclmul', 'avx2', 'avx2']],
  ['pclmulqdq', AVX2, 'native-avx2', ['portable', 'avx2', 'avx2']],
  ['avx2', ['pclmulqdq'], 'native-portable', ['pclmul', 'sse41', 'portable']],
  ['avx2, pclmulqdq', ['sse4_1'], 'native-portable', ['portable', 'sse41', 'portable']],
  ['sse4_1', [], 'native-portable', ['portable', 'portable', 'portable']],
])('the kernels with BRWHASH_DISABLE=%s', ([disabled, needs, backend, tables], { skip }) => {
  skipWithout(needs, skip);
  const { brwhash, bindings } = watchAddon(backend, disabled);
  for (const name of NAMES) brwhash[name].create(brwhash[name].generateKey());
  expect(bindings.map(({ table }) => table)).toEqual([tables[0], ...tables]);
});

test.for([
  ['', [...AVX2, 'sha_ni'], 'native-avx2', 'sha_ni', 'avx2'],
  ['avx2', ['sha_ni'], 'native-portable', 'sha_ni', 'sse41'],
  ['sha_ni', AVX2, 'native-avx2', 'avx2', 'avx2'],
  ['sha_ni,avx2', ['sse4_1'], 'native-portable', 'sse41', 'sse41'],
  ['sse4_1', [], 'native-portable', 'portable', 'portable'],
])(
  'the kernels of SHA-2 with BRWHASH_DISABLE=%s',
  ([disabled, needs, backend, ...tables], { skip }) => {
    skipWithout(needs, skip);
    const { brwhash, bindings } = watchAddon(backend, disabled);
    for (const name of ['sha256', 'sha512']) brwhash[name].create();
    for (const name of ['hmacSha256', 'hmacSha512']) brwhash[name].create('key');
    expect(bindings.map(({ table }) => table)).toEqual([...tables, ...tables]);
  },
);

test('the hosts reach every kernel that this CPU can run', () => {
  const addon = loadAddon();
  const lists = [
    '',
    'sse4_1',
    'pclmulqdq',
    'avx2',
    'vpclmulqdq',
    'sha_ni',
    'avx2,pclmulqdq',
    'avx2,sha_ni',
  ];
  for (const name of Object.keys(algorithms)) {
    const tables = lists.flatMap((disabled) =>
      addon.backends(disabled).map((backend) => addon.bind(backend, name, disabled).table),
    );
    const native = hosts.filter((host) => host.name.startsWith('native') && host.algorithms[name]);
    expect(native.length, name).toBeGreaterThanOrEqual(new Set(tables).size);
  }
});

test('BRWHASH_DISABLE shows in the reason, and an unknown feature is an error', () => {
  const load = (BRWHASH_DISABLE) =>
    node(['-p', "require('brwhash').backend().reason"], { env: { BRWHASH_DISABLE } });
  expect(load('avx2').stdout).toContain('offers native-portable on this CPU without avx2');
  expect(load(' ').stdout).not.toContain('without');
  const { status, stderr } = load('avx2,mmx');
  expect(status).toBe(1);
  expect(stderr).toContain('BRWHASH_DISABLE lists mmx, which is none of: sse4_1 pclmulqdq');
});
