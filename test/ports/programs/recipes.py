"""Runs the recipes of the page, for testRecipes in ../support.js."""

import sys
from pathlib import Path

from page import verified_chunks, verify_token

kind, path, name, *rest = sys.argv[1:]
secret = Path(path).read_bytes()
try:
    if kind == "stream":
        sys.stdout.buffer.writelines(verified_chunks(secret, name, sys.stdin.buffer))
    else:
        value = verify_token(secret, name, rest[0], *map(str.encode, rest[1:]))
        if value is None:
            sys.exit(3)
        sys.stdout.buffer.write(value.encode())
except ValueError:
    # No token may make the recipe raise.
    if kind == "token" and len(secret) >= 32 and any(secret):
        raise
    sys.exit(3)
