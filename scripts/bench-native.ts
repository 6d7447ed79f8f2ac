// npm run bench:native [-- NAME…]
import { typedNames } from './arguments.js';
import { benchCompiler } from './bench/compiler.js';
import { buildPackage } from './build/package.js';

// The benchmark checks each digest against the package.
await buildPackage();
const { runNative, WORDS } = await import('../bench/native/run.js');
const words = typedNames('bench:native', WORDS);
try {
  await runNative(await benchCompiler(), words);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
