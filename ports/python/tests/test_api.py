import array
import ctypes
import gc
import hashlib
import io
import mmap
import pickle
import subprocess
import sys
import sysconfig
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import brwhash

KEY = bytes(range(32))
DATA = bytes(range(240))


def mapped():
    memory = mmap.mmap(-1, len(DATA))
    memory.write(DATA)
    return memory


@pytest.mark.parametrize(
    "buffer",
    [
        bytearray(DATA),
        array.array("d", DATA),
        mapped(),
        (ctypes.c_uint16 * 120).from_buffer_copy(DATA),
        memoryview(DATA).cast("I", (6, 10)),
        memoryview(DATA).cast("I", (6, 10))[::2],
        memoryview(DATA)[::-3],
        memoryview(DATA)[5:5:2],
        numpy.arange(60).reshape(6, 10).T,
        numpy.ones(3, [("O", "u1")]),
    ],
)
def test_any_buffer_counts_as_its_bytes(buffer):
    plain = bytes(memoryview(buffer))
    assert brwhash.mac(KEY, buffer) == brwhash.new(KEY, buffer).digest() == brwhash.mac(KEY, plain)
    assert brwhash.mac_fields(KEY, [buffer]) == brwhash.mac_fields(KEY, [plain])


def test_keys_and_tags_are_any_buffer_and_arguments_have_names():
    tag = memoryview(brwhash.mac(KEY, DATA)[::-1])[::-1]
    assert brwhash.verify(tag=tag, data=DATA, key=array.array("Q", KEY))


def test_a_hasher_is_like_those_of_hashlib():
    hasher = hashlib.file_digest(io.BytesIO(DATA), lambda: brwhash.new(KEY))
    assert (hasher.name, hasher.digest_size, hasher.block_size) == ("brwhash-mac", 16, 256)
    assert hasher.copy().update(b"more") is None
    assert hasher.digest() == brwhash.mac(KEY, DATA)
    assert not hasattr(hasher, "next")


def test_a_key_and_a_hasher_keep_their_own_copies():
    raw = bytearray(KEY)
    key, hasher = brwhash.Key(raw), brwhash.new(raw)
    raw.clear()
    assert brwhash.mac(key, b"") == hasher.digest() == brwhash.mac(KEY, b"")


@pytest.mark.parametrize("size", [0, 1, 15, 17])
def test_a_tag_of_another_size_is_false(size):
    assert brwhash.verify(KEY, DATA, (brwhash.mac(KEY, DATA) + b"\0")[:size]) is False


ZEROS = "^key must not be all zeros"
MISTAKES = [
    (lambda: brwhash.mac(bytes(32), b""), ValueError, ZEROS),
    (lambda: brwhash.verify(bytes(32), b"", bytes(16)), ValueError, ZEROS),
    (lambda: brwhash.mac_fields(bytes(32), []), ValueError, ZEROS),
    (lambda: brwhash.verify_fields(bytes(32), [b""], bytes(16)), ValueError, ZEROS),
    (lambda: brwhash.new(bytes(32)), ValueError, ZEROS),
    (lambda: brwhash.new_fields(bytes(32)), ValueError, ZEROS),
    (lambda: brwhash.Key(bytes(32)), ValueError, ZEROS),
    (lambda: brwhash.mac(KEY[1:], b""), ValueError, "^key must be 32 bytes, got 31$"),
    (lambda: brwhash.Key(KEY.hex().encode()), ValueError, "got 64 .*fromhex"),
    (lambda: brwhash.new(KEY.hex()), TypeError, "^key must be a bytes-like .*not str .*fromhex"),
    (lambda: brwhash.new_fields(None), TypeError, "^key must be .*not NoneType$"),
    (lambda: brwhash.mac(KEY, "text"), TypeError, "^data must be .*encode"),
    (lambda: brwhash.new(KEY, None), TypeError, "^data must be"),
    (lambda: brwhash.mac(KEY, 5), TypeError, "^data must be .*not int$"),
    (lambda: brwhash.mac(KEY, (ctypes.py_object * 1)(KEY)), TypeError, "^data must hold data"),
    (lambda: brwhash.mac(KEY, numpy.ones(1, "O,u8")), TypeError, "^data must hold data"),
    (lambda: brwhash.Key(numpy.str_("password")), TypeError, "^key must be"),
    (lambda: brwhash.mac_fields(KEY, [numpy.str_("a")]), TypeError, r"^fields\[0\] must be"),
    (lambda: brwhash.mac(KEY), TypeError, "missing required argument 'data'"),
    (lambda: brwhash.verify(KEY, b"", "00" * 16), TypeError, "^tag must be .*fromhex"),
    (lambda: brwhash.new(KEY).verify(None), TypeError, "^tag must be"),
    (lambda: brwhash.mac_fields(KEY, b""), TypeError, "^fields must be a sequence.*not bytes$"),
    (lambda: brwhash.mac_fields(KEY, ""), TypeError, "^fields must be a sequence"),
    (lambda: brwhash.mac_fields(KEY, {b"a"}), TypeError, "^fields must be a sequence"),
    (lambda: brwhash.mac_fields(KEY, {b"a": b"b"}), TypeError, "^fields must be a sequence"),
    (lambda: brwhash.mac_fields(KEY, [b"a", "b"]), TypeError, r"^fields\[1\] must be .*encode"),
    (brwhash.Hasher, TypeError, "cannot create"),
    (lambda: object.__new__(brwhash.Key), TypeError, "not safe"),
    (lambda: pickle.dumps(brwhash.Key(KEY)), TypeError, "cannot pickle"),
    (lambda: pickle.dumps(brwhash.new(KEY)), TypeError, "cannot pickle"),
]


@pytest.mark.parametrize(("call", "error", "message"), MISTAKES)
def test_a_mistake_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_refused_update_changes_nothing():
    hasher = brwhash.new(KEY, DATA)
    with pytest.raises(TypeError):
        hasher.update("text")
    assert hasher.digest() == brwhash.mac(KEY, DATA)


def test_no_call_leaks():
    data = bytearray(DATA)

    def work():
        key = brwhash.Key(KEY)
        brwhash.verify_fields(key, [data, memoryview(data)[::2]], brwhash.mac(key, data))
        brwhash.new_fields(key, data).copy().hexdigest()
        with pytest.raises(TypeError):
            brwhash.mac_fields(key, [data, None])

    def counts():
        gc.collect()
        return tracemalloc.get_traced_memory()[0], sys.getrefcount(data)

    work()
    tracemalloc.start()
    size, references = counts()
    for _ in range(5000):
        work()
    later_size, later_references = counts()
    tracemalloc.stop()
    assert later_references == references
    assert later_size - size < 20_000
    data.clear()  # A buffer that was never released would forbid it.


@pytest.mark.parametrize(
    "call",
    [
        lambda data: brwhash.mac(KEY, data),
        lambda data: brwhash.mac_fields(KEY, [data]),
        brwhash.new(KEY).update,
    ],
)
def test_long_input_releases_the_gil_and_pins_the_buffer(call):
    data, pinned, go, done = bytearray(1 << 24), *(threading.Event() for _ in range(3))

    def resize():
        go.wait()
        try:
            while not done.is_set():
                data.append(0)
                data.pop()
        except BufferError:
            pinned.set()

    # Python itself now never passes the GIL on, so the thread can run only during a call.
    # With no GIL it also runs between the calls, and tries again.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=resize)
        thread.start()
        go.set()
        for _ in range(10_000):
            if not pinned.is_set():
                call(data)
        done.set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert pinned.is_set()


def test_threads_may_share_a_hasher():
    piece, hasher = DATA * 1001, brwhash.new(KEY)
    tags = {brwhash.mac(KEY, piece * count) for count in range(1, 65)}

    def work(_):
        hasher.update(piece)
        return {hasher.digest(), hasher.copy().digest()}

    with ThreadPoolExecutor(8) as pool:
        assert set().union(*pool.map(work, range(64))) <= tags
    assert hasher.digest() == brwhash.mac(KEY, piece * 64)


def in_threads(work, count=4):
    barrier = threading.Barrier(count)

    def start(_):
        barrier.wait()
        return work()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(start, range(count)))


def test_no_short_update_of_a_shared_hasher_is_lost():
    hasher = brwhash.new(KEY)

    def work():
        for _ in range(100_000):
            hasher.update(DATA)

    in_threads(work)
    assert hasher.digest() == brwhash.mac(KEY, DATA * 400_000)


def test_threads_may_share_a_key_and_a_list_that_changes():
    key, fields = brwhash.Key(KEY), [DATA]
    tags = {brwhash.mac_fields(KEY, [DATA] * count) for count in range(2, 6)}

    def work():
        seen = set()
        for _ in range(5000):
            fields.append(bytearray(DATA))
            seen.add(brwhash.mac_fields(key, fields))
            fields.pop()
        return seen

    assert set().union(*in_threads(work)) <= tags


def alone(program):
    """Runs it where no debugging allocator overwrites what is freed."""
    command = [sys.executable, "-I", "-c", f"import brwhash, ctypes, sys, threading\n{program}"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("maker", ["Key", "new", "new_fields"])
def test_what_is_freed_is_wiped(maker):
    # Under the key 0, 1, … 31, ChaCha20 gives each label's D these last bytes.
    secret = "96e0f6cebbcb6451" if maker == "new_fields" else "c7a50e5531b46d5b"
    program = f"""
holder, neighbour = brwhash.{maker}(bytes(range(32))), bytearray(10_000)
memory = (ctypes.c_char * sys.getsizeof(holder)).from_address(id(holder))
before, after = bytearray(memory), bytearray(len(memory))
del holder
memoryview(after)[:] = memoryview(memory).cast("B")
print([bytes.fromhex("{secret}") in each for each in (before, after)])"""
    assert alone(program) == "[True, False]\n"


def test_importing_it_does_not_turn_the_gil_on():
    is_free_threaded = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    program = "print(getattr(sys, '_is_gil_enabled', lambda: True)())"
    assert alone(program) == f"{not is_free_threaded}\n"


def test_the_smallest_stack_will_do():
    program = """
for size in range(1 << 18, 0, -4096):
    try:
        threading.stack_size(size)
    except ValueError:
        break
key, data = bytes(range(32)), bytes(1 << 20)
def work():
    print(brwhash.new_fields(key, data).digest() == brwhash.mac_fields(key, [data]))
threading.Thread(target=work).start()"""
    assert alone(program) == "True\n"
