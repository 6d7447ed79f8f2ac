export { jwt } from '../jwt/index.js';
export type { Jwt, JwtClaims, JwtOptions, JwtSignOptions } from '../jwt/types.js';
