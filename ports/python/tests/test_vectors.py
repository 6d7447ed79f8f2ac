"""Runs the cases of test/vectors, or those of the folder that VECTORS names."""

import functools
import itertools
import json
import os
from pathlib import Path

import pytest

import brwhash

FOLDER = Path(os.environ.get("VECTORS") or Path(__file__).parents[3] / "test/vectors")


def cases(name):
    return pytest.mark.parametrize("case", json.loads((FOLDER / f"{name}.json").read_text()))


@functools.lru_cache(16)
def pattern(name, length, seed):
    if name == "lcg":
        x = seed + length
        return bytes((x := (x * 1664525 + 1013904223) % 2**32) >> 24 for _ in range(length))
    if name == "count":
        return bytes(i % 251 for i in range(length))
    return {"zeros": b"\0", "ones": b"\xff"}[name] * length


def bytes_of(case, length):
    return pattern(case["pattern"], length, case.get("seed", 0))


def in_pieces(hasher, data):
    """Goes on in a copy after each piece, and takes a digest on the way."""
    sizes, rest = itertools.cycle([1, 63, 0, 256, 191, 1000, 17, 70_001]), memoryview(data)
    while rest:
        size = next(sizes)
        hasher.update(rest[:size])
        hasher.digest()
        hasher, rest = hasher.copy(), rest[size:]
    return hasher


def keys_and_tags(case):
    raw, tag = bytes.fromhex(case["key"]), bytes.fromhex(case["digest"])
    flipped = (int.from_bytes(tag) ^ 1 << raw[0] % 128).to_bytes(16)
    return [(key, tag, flipped) for key in (raw, brwhash.Key(raw))]


@cases("mac")
def test_mac(case):
    data = bytes_of(case, case["length"])
    for key, tag, flipped in keys_and_tags(case):
        hasher = in_pieces(brwhash.new(key), data)
        assert brwhash.mac(key, data) == hasher.digest() == tag
        assert brwhash.new(key, data).hexdigest() == case["digest"]
        assert brwhash.verify(key, data, tag) is hasher.verify(tag) is True
        assert brwhash.verify(key, data, flipped) is hasher.verify(flipped) is False


@cases("macFields")
def test_mac_fields(case):
    fields = [bytes_of(case, length) for length in case["parts"]]
    for key, tag, flipped in keys_and_tags(case):
        assert brwhash.mac_fields(key, fields) == tag
        assert brwhash.verify_fields(key, tuple(fields), tag) is True
        assert brwhash.verify_fields(key, fields, flipped) is False
        if fields:
            hasher = brwhash.new_fields(key, fields[0])
            for field in fields[1:]:
                hasher.next()
                hasher = in_pieces(hasher, field)
            assert hasher.digest() == tag
