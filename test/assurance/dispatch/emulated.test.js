// The addon that ships, on emulated CPUs that fault on every instruction that they do not report.
import { expect, test } from 'vitest';
import { skipOtherHost } from '../../support/depth.js';
import { provided } from '../../support/provided.js';
import { FULL, output, packageWith, SLOW, shipped } from '../support.js';

/** One algorithm for each choice that the addon makes. */
const NAMES = ['mac', 'hash2l128', 'sha256', 'sha512', 'siphash24'];

// Haswell has all that the AVX2 back end can use but ADX and SHA-NI. QEMU has no VPCLMULQDQ.
const FULLEST = 'Haswell-v4,+adx,+sha-ni';

const CPUS = [
  ['all four', FULLEST, 'avx2 avx2_pclmul sha_ni avx2 avx2'],
  [
    "Zen 5's family",
    `${FULLEST},vendor=AuthenticAMD,family=26`,
    'avx2 avx2_pclmul sha_ni avx2 avx2',
  ],
  ['no AVX2', `${FULLEST},-avx2`, 'portable pclmul sha_ni sse41 sse41'],
  ['no PCLMULQDQ', `${FULLEST},-pclmulqdq`, 'avx2 portable sha_ni avx2 avx2'],
  ['no ADX', 'Haswell-v4,+sha-ni', 'avx2 avx2_pclmul sha_ni avx2 avx2'],
  ['no SHA-NI', 'Haswell-v4,+adx', 'avx2 avx2_pclmul avx2 avx2 avx2'],
  ['no BMI2', `${FULLEST},-bmi2`, 'portable pclmul sha_ni sse41 sse41'],
  [
    'AVX registers that the system does not save',
    `${FULLEST},-xsave`,
    'portable pclmul sha_ni sse41 sse41',
  ],
  ['nothing past SSE3', 'qemu64', 'portable portable portable portable portable'],
];

test.for(CPUS)(
  'on a CPU with %s, it picks rightly and passes the vectors',
  SLOW,
  async ([, model, tables], { skip }) => {
    skip(process.platform !== 'linux' || process.arch !== 'x64', 'this needs Linux on x64');
    skipOtherHost(skip, model !== FULLEST && model !== 'qemu64');
    const emulator = [provided('qemu-x64', skip), '-cpu', model];
    const version = /version (\d+)\.(\d+)/.exec(await output([emulator[0], '--version'])).slice(1);
    skip(100 * version[0] + Number(version[1]) < 802, 'a QEMU before 8.2 has no SHA-NI');

    const folder = packageWith(shipped(skip, 'shipped.node'));
    const picks = tables.split(' ').map((table, i) => `${NAMES[i]}:${table}`);
    const printed = await output([
      ...[
        ...emulator,
        process.execPath,
        'test/package/prebuilds/run-vectors.js',
        folder,
        'linux-x64',
      ],
      ...[`--picks=${picks}`, ...(FULL ? [] : ['--quick'])],
    ]);
    const backends = tables.startsWith('avx2')
      ? 'native-avx2 and native-portable'
      : 'native-portable';
    expect(printed).toMatch(new RegExp(`^[1-9]\\d* vectors agree on ${backends},`));
  },
);
