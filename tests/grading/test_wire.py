"""Whatever a worker sends is decoded as plain data or refused."""

import json
import pickle
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from grading.editing import answering, grade, losses
from jointlab.plain import Opaque
from jointlab_grader.worker.wire import BadMessage, decode, encode

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)

scalars = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | st.text()
some_arrays = arrays(st.sampled_from([bool, np.int64, float, complex]), array_shapes(min_side=0))
data = st.recursive(
    scalars | st.binary() | some_arrays | st.builds(Opaque, st.text(max_size=20)),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)
tags = st.sampled_from(["tuple", "dict", "complex", "bytes", "array", "opaque", "generator"])
near_misses = st.recursive(
    scalars | st.integers() | st.sampled_from(["float64", "object"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(tags, inner, max_size=1),
)


@seeded
@given(data)
def test_plain_data_arrives_unchanged(value):
    assert repr(decode(encode(value))) == repr(value)


@seeded
@given(st.binary() | near_misses.map(lambda value: json.dumps(value).encode() + b"\n12345678"))
def test_any_bytes_give_plain_data_or_a_refusal(message):
    with suppress(BadMessage):
        assert encode(decode(message))


@seeded
@given(data, st.integers(0), st.binary(max_size=3))
def test_a_damaged_message_gives_plain_data_or_a_refusal(value, place, patch):
    message = encode(value)
    place %= len(message)
    with suppress(BadMessage):
        assert encode(decode(message[:place] + patch + message[place + 1 :]))


@pytest.mark.parametrize(
    "message",
    [
        pickle.dumps([1]),
        b"[" * 100_000,
        b"[" * 100 + b"]" * 100,
        b"9" * 10_000,
        b'{"array": ["object", [1]]}\n' + bytes(8),
        b'{"array": ["float64", [0, 1000000000000]]}',
        b'{"array": ["float64", [-1]]}\n' + bytes(8),
        b'[{"array": ["float64", [1]]}, {"array": ["float64", [1]]}]\n' + bytes(15),
        b'{"bytes": -1}\n' + bytes(8),
        encode(np.random.default_rng(0)),
    ],
    ids=range(10),
)
def test_what_is_not_plain_data_is_refused(message):
    with pytest.raises(BadMessage):
        decode(message)


@pytest.mark.parametrize(
    "reply", [b"\xff" * 9, b"\0\0\0\2{}", b"\0\0\0\1[", b'\0\0\0\x17{"dict": {"value": 1}} ', b"\0"]
)
def test_a_function_that_forges_a_reply_costs_only_itself(strict_grader, reply):
    forger = f"""
        def components_needed(ratios, fraction):
            import os, stat
            for number in range(3, 64):
                try:
                    if stat.S_ISSOCK(os.fstat(number).st_mode):
                        os.write(number, {reply!r})
                except OSError:
                    pass
    """
    result = grade(strict_grader, answering("components_needed", forger))
    assert list(losses(result)) == ["components_needed"]


def test_a_huge_result_costs_only_itself(grader):
    work = answering("components_needed", "components_needed = lambda r, f: np.zeros(5 * 10**6)")
    result = grade(grader, work)
    assert list(losses(result)) == ["components_needed"]
    assert "too large" in result.marks[3].steps[0].problem
