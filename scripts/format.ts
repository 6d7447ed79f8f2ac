// npm run format
import { runPackage } from './shell.js';
import { runClangFormat } from './tools/clang-format.js';

await runClangFormat(['-i']);
runPackage('@biomejs/biome/bin/biome', ['check', '--write'], { stdio: 'inherit' });
