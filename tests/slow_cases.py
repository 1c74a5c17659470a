"""For a test of which only some cases are too costly for `make test`."""

import pytest


def slow(*cases):
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]


def slow_among(cases, *costly):
    return [case for case in cases if case not in costly] + slow(*costly)
