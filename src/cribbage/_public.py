"""Make a public class report the module that users import it from."""

import inspect
import sys


def publish(module_name: str) -> None:
    """Set ``__module__`` on each class in a module's ``__all__``.

    Reprs, tracebacks and pickles then give the public name, which outlasts any move of the code.
    """
    module = sys.modules[module_name]
    for name in module.__all__:
        value = getattr(module, name)
        if isinstance(value, type):
            # Tools evaluate text annotations in ``__module__``, which may lack the names in them.
            value.__annotations__ = inspect.get_annotations(value, eval_str=True)
            value.__module__ = module_name
