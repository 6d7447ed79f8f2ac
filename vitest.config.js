import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';

// Node itself loads the package, as it does for users.
const server = { deps: { external: [/\/dist\/(esm|cjs)\//] } };

// Tests import the built package by its name. Those directly in test/ also run in Chromium, and
// those in test/package use the packed tarball.
export default defineConfig({
  test: {
    testTimeout: 300_000,
    hookTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['{test,scripts}/**/*.test.js'],
          exclude: ['test/package/**'],
          server,
        },
      },
      {
        extends: true,
        test: {
          name: 'install',
          include: ['test/package/*.test.js'],
          globalSetup: 'test/package/setup.js',
          server,
        },
      },
      {
        extends: true,
        optimizeDeps: { include: ['fast-check', '@noble/hashes/hmac.js', '@noble/hashes/sha2.js'] },
        test: {
          name: 'browser',
          include: ['test/{unit,slow}/*.test.js'],
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            instances: [{ browser: 'chromium' }],
            provider: playwright({
              launchOptions: { executablePath: process.env.CHROMIUM, args: ['--disable-quic'] },
            }),
          },
        },
      },
    ],
  },
});
