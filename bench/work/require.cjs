const start = performance.now();
require('brwhash');
console.log(performance.now() - start);
