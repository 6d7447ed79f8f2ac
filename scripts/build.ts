// npm run build
import { buildPackage } from './build/package.js';

buildPackage();
