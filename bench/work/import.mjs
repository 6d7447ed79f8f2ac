const start = performance.now();
await import('brwhash');
console.log(performance.now() - start);
