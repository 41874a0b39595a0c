"""Check the types of arguments. Wherever Python's number or flag is taken, so is NumPy's."""

from collections.abc import Iterable, Mapping, Set
from operator import index
from typing import Any, SupportsIndex, TypeVar

T = TypeVar("T")


def expect(value: T, kind: type, name: str) -> T:
    """Return the value if it is an instance of ``kind``, or raise a TypeError that names it."""
    if not isinstance(value, kind):
        raise _wrong_type(value, kind, name)
    return value


def as_int(value: SupportsIndex, name: str) -> int:
    """Return a whole number, Python's or NumPy's, as a plain int. True and False don't pass."""
    if type(value) is int:
        return value
    if _is_flag(value) or not hasattr(value, "__index__") or getattr(value, "shape", ()) != ():
        raise _wrong_type(value, int, name)
    return int(index(value))


def as_flag(value: Any, name: str) -> bool:
    """Return True or False, Python's or NumPy's, as a plain bool. Numbers don't pass."""
    if not _is_flag(value):
        raise _wrong_type(value, bool, name)
    return bool(value)


def as_ints(values: Iterable[SupportsIndex], name: str, each: str) -> tuple[int, ...]:
    return tuple([as_int(value, each) for value in in_order(values, name)])


def in_order(values: Iterable[T], name: str) -> Iterable[T]:
    """Return the values, but refuse a set, which has no order, or a mapping, which gives keys."""
    if isinstance(values, tuple):
        return values
    if isinstance(values, Set | Mapping) or not hasattr(values, "__iter__"):
        raise TypeError(f"{name} must be a list or tuple in order, not {class_of(values)}")
    return values


def class_of(value: object) -> str:
    """Name a value's class for a message. Another library's may share a name with one of ours."""
    kind = type(value)
    if kind.__module__.partition(".")[0] in ("builtins", "cribbage"):
        return kind.__name__
    return f"{kind.__module__}.{kind.__qualname__}"


def _is_flag(value: Any) -> bool:
    # NumPy's bool is known by its dtype, so that NumPy need not be imported.
    return isinstance(value, bool) or (
        getattr(getattr(value, "dtype", None), "kind", None) == "b" and value.shape == ()
    )


def _wrong_type(value: object, kind: type, name: str) -> TypeError:
    return TypeError(f"{name} must be {kind.__name__}, not {class_of(value)}")
