"""Runs the recipes of docs/encrypted-data.md, for ../encrypted.test.js."""

import sys
from pathlib import Path

from nacl.secret import Aead

from page import decrypted_chunks, read_email

kind, path, name, *rest = sys.argv[1:]
secret = Path(path).read_bytes()
out = sys.stdout.buffer
try:
    if kind == "stream":
        out.writelines(decrypted_chunks(secret, name, sys.stdin.buffer))
    elif kind == "column":
        out.write(read_email(secret.decode().split(), int(name), rest[0]).encode())
    else:
        out.write(Aead(secret).decrypt(sys.stdin.buffer.read(), name.encode()))
except ValueError:
    sys.exit(3)
