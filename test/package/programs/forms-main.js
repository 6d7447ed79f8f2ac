import { forms } from './forms.js';

console.log(JSON.stringify(await forms()));
