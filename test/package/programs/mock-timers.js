// node mock-timers.js before|after
import { mock } from 'node:test';

if (process.argv[2] === 'after') await import('brwhash');
mock.timers.enable();
const { settling } = await import('./settling.js');
console.log(JSON.stringify(await settling()));
