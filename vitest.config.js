import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';

const { chromium } = JSON.parse(process.env.TEST_PROVIDED ?? '{}');

/** `ci` under .ci/run, and otherwise `all`. test/support/depth.js gives it to the tests. */
const depth = process.env.TEST_DEPTH ?? 'all';

/** .ci/run skips a test, a suite or a file that has one of these tags, and prints the reason. */
const tags = [
  { name: 'other-host', description: 'left to test:all, as a second host' },
  { name: 'long', description: 'left to test:all, since it takes long' },
].map((tag) => ({ ...tag, ...(depth === 'ci' && { skip: true }) }));

/** The unit tests that take only a sample in `npm test`. The part `slow` runs them again. */
const sampling = readdirSync(`${import.meta.dirname}/test/unit`, { recursive: true })
  .filter((name) => name.endsWith('.test.js'))
  .map((name) => `test/unit/${name}`)
  .filter((path) => readFileSync(`${import.meta.dirname}/${path}`).includes('support/depth.js'));

/** .ci/run repeats only these, which compare every back end with the reference. */
const AGAIN_IN_CI = ['test/unit/{properties,vectors}.test.js'];

// Tests import the built package by its name, and Node itself loads it, as it does for users.
const server = { deps: { external: [/\/dist\/(esm|cjs|js)\//] } };

const inNode = (name, include, settings) => ({
  extends: true,
  test: { name, include, server, provide: { depth }, ...settings },
});

const globalSetup = 'test/package/setup.js';

// Each project but `prebuilds` is a part of `npm run test:all`.
export default defineConfig({
  test: {
    tags,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // The default leaves one CPU idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    projects: [
      inNode('unit', ['test/unit/**/*.test.js'], { provide: { depth: 'quick' } }),
      inNode('slow', ['test/slow/**/*.test.js', ...(depth === 'ci' ? AGAIN_IN_CI : sampling)]),
      ...['native', 'assurance', 'ports', 'bench'].map((name) =>
        inNode(name, [`test/${name}/**/*.test.js`]),
      ),
      inNode('package', ['test/package/*.test.js'], { globalSetup }),
      inNode('prebuilds', ['test/package/prebuilds/*.test.js'], { globalSetup }),
      {
        extends: true,
        optimizeDeps: {
          include: [
            'fast-check',
            '@noble/ciphers/chacha.js',
            '@noble/ciphers/utils.js',
            '@noble/hashes/hkdf.js',
            '@noble/hashes/hmac.js',
            '@noble/hashes/pbkdf2.js',
            '@noble/hashes/sha2.js',
            '@smithy/core/checksum',
            '@smithy/signature-v4',
          ],
        },
        test: {
          name: 'browser',
          include: ['test/{unit,slow}/*.test.js'],
          provide: { depth: depth === 'ci' ? 'quick' : depth },
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            instances: [{ browser: 'chromium' }],
            provider: playwright({
              launchOptions: { executablePath: chromium?.path, args: ['--disable-quic'] },
            }),
          },
        },
      },
    ],
  },
});
