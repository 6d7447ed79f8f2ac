// npm run format
import { runPackage } from './shell.js';
import { runClangFormat } from './tools/commands.js';

await runClangFormat(['-i']);
runPackage('@biomejs/biome/bin/biome', ['check', '--write'], { stdio: 'inherit' });
