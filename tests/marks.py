"""Share a test's cases between the quick tests and the slow ones."""

import pytest


def slow(*values):
    """Return one case for `parametrize`, marked slow."""
    return pytest.param(*values, marks=pytest.mark.slow)


def slow_except(cases, *quick):
    """Return `cases` for `parametrize`, each marked slow unless it is one of `quick`."""
    assert all(case in cases for case in quick), "a quick case is not among the cases"
    return [case if case in quick else slow(case) for case in cases]
