// Prints the papers' tables as measured here. Arguments pick papers by name.
import { typedNames } from '../../scripts/arguments.js';
import { machine } from '../report.js';
import { tableText } from '../table.js';
import { CLAIMS_HEAD, VERDICTS } from './claims.js';
import { METHOD } from './cycles.js';
import { demandAvx2, PAPERS } from './list.js';

const known = Object.keys(PAPERS);
const wanted = typedNames('bench:papers', known);

try {
  demandAvx2();
  console.log(`# ${machine}\n\n${METHOD}\n\n${VERDICTS}`);
  for (const name of wanted.length > 0 ? wanted : known) {
    const { authors, title, repeat } = PAPERS[name];
    const { tables, claims } = await repeat();
    const parts = tables.flatMap(([about, ...rows]) => [about, tableText(rows)]);
    const text = [`## ${title}`, `${authors}.`, ...parts, tableText([CLAIMS_HEAD, ...claims])];
    console.log(`\n${text.join('\n\n')}`);
  }
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
