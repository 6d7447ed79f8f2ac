import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';

// Tests import the built package by its name. Those directly in test/ also run in Chromium.
export default defineConfig({
  test: {
    testTimeout: 300_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.js'],
          // Node itself loads the package, as it does for users.
          server: { deps: { external: [/\/dist\/(esm|cjs)\//] } },
        },
      },
      {
        extends: true,
        optimizeDeps: { include: ['fast-check', '@noble/hashes/hmac.js', '@noble/hashes/sha2.js'] },
        test: {
          name: 'browser',
          include: ['test/*.test.js'],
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
