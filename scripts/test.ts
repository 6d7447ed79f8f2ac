// npm test [-- FILTER…]: lint, types and test/unit. With a filter, only the files that it names.
import { runPart } from './checks/parts.js';
import { finish } from './report.js';

await runPart('quick', process.argv.slice(2));
finish();
