/* Runs the recipes of the page, for testRecipes in ../support.js. */
#include "page.c"

int main(int count, char** args) {
  static uint8_t secret[999], value[1 << 17];
  const size_t length = fread(secret, 1, sizeof secret, fopen(args[2], "rb"));
  if (strcmp(args[1], "stream") == 0) return verify_stream(secret, args[3], stdin, stdout) ? 0 : 3;

  brwhash_part fields[9];
  for (int i = 5; i < count; i++) fields[i - 3] = (brwhash_part){args[i], strlen(args[i])};
  const long size = verify_token(secret, length, args[3], args[4], fields, count - 3, value);
  if (size < 0) return 3;
  fwrite(value, 1, size, stdout);
}
