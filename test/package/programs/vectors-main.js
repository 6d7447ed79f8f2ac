import { vectors } from './vectors.js';

console.log(JSON.stringify(vectors()));
