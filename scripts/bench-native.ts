// npm run bench:native [-- NAME…]
import { fail, typedNames } from './arguments.js';
import { benchCompiler } from './bench/compiler.js';
import { buildPackage } from './build/package.js';

// The benchmark checks each digest against the package.
await buildPackage();
const { runNative, WORDS } = await import('../bench/native/run.js');
const words = typedNames('bench:native', WORDS);
await runNative(await benchCompiler().catch(fail), words).catch(fail);
