"""The one place that builds frozen values without their constructors.

A frozen attrs class sets each field through ``object.__setattr__``, which takes four times as
long as a plain assignment. So the hot paths fill in a writable twin with the same slots, and then
change its class. Nothing is checked, so the parts must be valid already. Python allows the
change only if the slots are just the same, so the frozen class needs ``weakref_slot=False``.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import attrs

T = TypeVar("T")


def freeze(twin: Any, frozen: type[T]) -> T:
    """Turn a writable twin into the frozen class, in place."""
    twin.__class__ = frozen
    return twin  # type: ignore[no-any-return]


def builder(frozen: type[T]) -> Callable[..., T]:
    """Return a function that builds the class from its values, in order.

    Annotate the result with the fields' types, so that mypy checks each call.
    """
    fields = tuple(attrs.fields_dict(frozen))  # type: ignore[arg-type]
    twin = type("Twin", frozen.__bases__, {"__slots__": fields})
    # Written out as source, as attrs does: a loop over the fields would lose the speed.
    lines = [f"def build({', '.join(fields)}):", "twin = Twin()"]
    lines += [f"twin.{field} = {field}" for field in fields]
    lines += ["twin.__class__ = Frozen", "return twin"]
    names: dict[str, Any] = {"Twin": twin, "Frozen": frozen}
    exec("\n    ".join(lines), names)
    build: Callable[..., T] = names["build"]
    return build
