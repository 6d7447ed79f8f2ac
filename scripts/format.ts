// npm run format
import { join } from 'node:path';
import { run, runPackage } from './shell.js';
import { runClangFormat } from './tools/commands.js';
import { tool } from './tools/install.js';

await runClangFormat('-i');
run(join(await tool('go'), '../gofmt'), ['-w', 'ports', 'test/ports']);
run(await tool('python'), ['-m', 'ruff', 'format', '--no-cache', 'ports', 'test/ports']);
runPackage('@biomejs/biome/bin/biome', ['check', '--write'], { stdio: 'inherit' });
