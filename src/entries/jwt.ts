export * from '../jwt/index.js';
