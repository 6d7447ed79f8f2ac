// npm run bench:kernels [-- NAME…]
import { buildPackage } from './build/package.js';

buildPackage();
await import('../bench/kernels/main.js');
