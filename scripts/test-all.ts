// npm run test:all [-- PART… FILTER…]
import { conclude } from './report.js';
import { runPart } from './testing/cache.js';
import { PARTS } from './testing/parts.js';

const [words, names] = [process.argv.slice(2), Object.keys(PARTS)];
if (words.length > 0 && !names.includes(words[0])) {
  console.error(`usage: npm run test:all [-- PART… FILTER…], with parts from: ${names.join(', ')}`);
  process.exit(2);
}

const filters = words.filter((word) => !names.includes(word));
for (const name of names.filter((each) => words.length === 0 || words.includes(each))) {
  await runPart(name, PARTS[name], filters);
}
conclude();
