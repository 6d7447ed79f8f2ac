// npm test [-- FILTER…]: lint, types and test/unit. With a filter, only the files that it names.
import { conclude } from './report.js';
import { runPart } from './testing/cache.js';
import { PARTS } from './testing/parts.js';

await runPart('quick', PARTS.quick, process.argv.slice(2), true);
conclude();
