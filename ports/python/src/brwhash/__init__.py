"""Fast message authentication, with the tags of `mac` and `macFields` in the npm package brwhash.

Both are MACs: a 32-byte secret key and a message give a 16-byte tag. The code has not been audited.
"""

from brwhash._native import (
    KEY_SIZE,
    TAG_SIZE,
    FieldsHasher,
    Hasher,
    Key,
    backend,
    mac,
    mac_fields,
    new,
    new_fields,
    verify,
    verify_fields,
)

__all__ = [
    "KEY_SIZE",
    "TAG_SIZE",
    "FieldsHasher",
    "Hasher",
    "Key",
    "backend",
    "mac",
    "mac_fields",
    "new",
    "new_fields",
    "verify",
    "verify_fields",
]
