import { availableParallelism } from 'node:os';
import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';

const { chromium } = JSON.parse(process.env.TEST_PROVIDED ?? '{}');

// Tests import the built package by its name, and Node itself loads it, as it does for users.
const server = { deps: { external: [/\/dist\/(esm|cjs|js)\//] } };

const inNode = (name, include, settings) => ({
  extends: true,
  test: { name, include, server, ...settings },
});

/** The property tests take a sample of their cases unless this is provided. */
const provide = { thorough: true };

const globalSetup = 'test/package/setup.js';

// Each project but `prebuilds` is a part of `npm run test:all`.
export default defineConfig({
  test: {
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // The default leaves one CPU idle, which is half of a small machine.
    maxWorkers: availableParallelism(),
    projects: [
      inNode('unit', ['test/unit/**/*.test.js']),
      inNode('slow', ['test/slow/**/*.test.js', 'test/unit/properties.test.js'], { provide }),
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
            '@noble/hashes/hmac.js',
            '@noble/hashes/sha2.js',
          ],
        },
        test: {
          name: 'browser',
          include: ['test/{unit,slow}/*.test.js'],
          provide,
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
