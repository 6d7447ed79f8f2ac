export * from '../chunks/index.js';
