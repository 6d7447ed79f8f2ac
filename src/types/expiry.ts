// When a token or a JWT expires.

/** A whole number of seconds, minutes, hours or days, such as `'15m'`. */
export type Duration = `${number}${'s' | 'm' | 'h' | 'd'}`;

/** Give either `expiresIn` or `expiresAt`. */
export type Expiry =
  | {
      /**
       * How long the token lasts, such as `'15m'`. A number is seconds, up to 400 days, and
       * `Infinity` means that it never expires.
       */
      readonly expiresIn: Duration | number;
      /** Not allowed together with `expiresIn`. */
      readonly expiresAt?: undefined;
    }
  | {
      /** When the token expires, in Unix seconds. `Infinity` means never. */
      readonly expiresAt: number;
      /** Not allowed together with `expiresAt`. */
      readonly expiresIn?: undefined;
    };
