"""Have FastAPI pass on every card of ``?play=4H&play=6D``, and not only the last.

FastAPI collects a repeated parameter, header or form field only if its type might be a list. But
it also looks for such a type in the body, and refuses it in a path. So no one type will do for a
hand or a play. Ours are not lists while FastAPI chooses where to look, and are made so afterwards,
when it builds the field's validator. It has no hook for that, so we find the field on the stack.
"""

import copy
import inspect
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

_NEVER_REPEATED = ("path", "cookie")


def ask_for_every_value(kind: type) -> None:
    """If FastAPI is now building a field of this kind, tell it that the field may be a list."""
    field = _field_being_built()
    if field is None or field.mode != "validation":
        return
    place = getattr(field.field_info, "in_", None)
    widened = _or_list(field.field_info.annotation, kind)
    if widened is None or (place and place.value in _NEVER_REPEATED):
        return
    field.field_info = copy.copy(field.field_info)  # the first may belong to a user's model
    # OpenAPI's schema of a body is made from this annotation, so there ours must stay. Elsewhere
    # a bare list is best, since older releases of FastAPI don't look inside Annotated.
    in_body = hasattr(field.field_info, "media_type")
    field.field_info.annotation = widened if in_body else list[str]


def _field_being_built() -> Any:
    """Return the FastAPI field whose constructor is among our callers, or else None."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_code.co_qualname.endswith("ModelField.__post_init__") and (
            frame.f_globals["__name__"].startswith("fastapi.")
        ):
            return frame.f_locals["self"]
    return None


def _or_list(annotation: Any, kind: type) -> Any:
    """Return the annotation with a list beside the kind, or None if it takes other types too."""
    annotation = getattr(annotation, "__value__", annotation)  # of a type statement
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = _or_list(parts[0], kind)
        return inner and Annotated[inner, *parts[1:]]
    if origin in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
        inner = _or_list(next(part for part in parts if part is not NoneType), kind)
        return inner and inner | None
    return kind | list[str] if annotation is kind else None
