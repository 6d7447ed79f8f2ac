// npm run bench:papers [-- NAME…]
import { buildPackage } from './build/package.js';

buildPackage();
await import('../bench/papers/main.js');
