"""Times the installed package beside the standard library's HMAC-SHA-256, in turns."""

import hmac
import os
import statistics
import timeit

import brwhash

ROUNDS = 31

# Each pair is ours, and the fastest way to do the same with hmac.
PAIRS = {
    "raw key": ("brwhash.mac(raw, data)", "hmac.digest(raw, data, 'sha256')"),
    "prepared key": ("brwhash.mac(key, data)", "h = keyed.copy(); h.update(data); h.digest()"),
    "hasher": ("brwhash.new(raw, data).digest()", "hmac.new(raw, data, 'sha256').digest()"),
}


def main() -> None:
    raw = os.urandom(32)
    names = {"brwhash": brwhash, "hmac": hmac, "raw": raw, "key": brwhash.Key(raw)}
    names["keyed"] = hmac.new(raw, digestmod="sha256")
    print(f"back end {brwhash.backend}; the median of {ROUNDS} rounds")
    for size, calls in ((64, 10_000), (1 << 20, 20)):
        names["data"] = os.urandom(size)
        for title, pair in PAIRS.items():
            timers = [timeit.Timer(statement, globals=names) for statement in pair]
            rounds = [[timer.timeit(calls) / calls for timer in timers] for _ in range(ROUNDS)]
            ours, theirs = (statistics.median(times) * 1e9 for times in zip(*rounds, strict=True))
            print(
                f"{size:>9,} B  {title:<12} {ours:>9,.0f} ns  "
                f"HMAC {theirs:>9,.0f} ns  {theirs / ours:4.1f}x"
            )


if __name__ == "__main__":
    main()
