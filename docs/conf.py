"""Sphinx settings. The build needs no network."""

import ast
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from typing import Any

import attrs
from numpy.typing import ArrayLike
from sphinx.application import Sphinx
from sphinx.domains.python import PyAttribute, PyFunction, PyMethod, PyProperty
from sphinx.ext.napoleon import Config, GoogleDocstring
from sphinx.util.typing import stringify_annotation

import cribbage
from cribbage._expert import THOROUGH
from cribbage.rules import USUAL_SCHEME

project = "cribbage"
author = "the cribbage developers"
release = cribbage.__version__

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
    "sphinx.ext.viewcode",
    "sphinx_copybutton",
]
exclude_patterns = ["_build"]

html_theme = "furo"
html_title = f"cribbage {release}"
html_show_copyright = False
copybutton_prompt_text = r">>> |\.\.\. |\$ "
copybutton_prompt_is_regexp = True

autodoc_member_order = "bysource"
autodoc_default_options = {"members": True}
autodoc_inherit_docstrings = False
autodoc_preserve_defaults = True
python_maximum_signature_line_length = 80
python_use_unqualified_type_names = True

# Every name of ours must resolve. Other projects' names would need their inventories.
nitpicky = True
nitpick_ignore_regex = [
    ("py:.*", r"(attrs|collections|concurrent|enum|hypothesis|numpy|os|random|types|typing)\..*"),
    ("py:.*", r"cribbage\..*\.T"),
    ("py:.*", r"bool|bytes|dict|float|int|list|object|str|tuple|type|(OS|Index|Type|Value)Error"),
]


def _read_sections(
    app: Sphinx, what: Any, name: str, obj: Any, options: Any, lines: list[str]
) -> None:
    # Not the napoleon extension itself, which takes any colon in a field's text for a type.
    if what in ("class", "function", "method"):
        lines[:] = GoogleDocstring(lines, Config(), app, what, name, obj, options).lines()


def _with_aliases(text: str) -> str:
    """Put each alias's name in place of the union that it stands for, the longest first."""
    for name in ("Event", "Action", "PlayerAction", "CardsLike", "CardLike"):
        spelled_out = stringify_annotation(getattr(cribbage, name), "smart")
        text = text.replace(spelled_out, f"~cribbage.{name}")
    return text.replace(stringify_annotation(ArrayLike, "smart"), "~numpy.typing.ArrayLike")


class _NamingAliases:
    def handle_signature(self: Any, signature: str, node: Any) -> Any:
        if "type" in self.options:
            self.options["type"] = _with_aliases(self.options["type"])
        return super().handle_signature(_with_aliases(signature), node)

    def get_signatures(self: Any) -> list[str]:
        return list(dict.fromkeys(super().get_signatures()))  # two overloads may read alike


# What users should see in a signature, in place of each private name.
_IN_PUBLIC = {
    "THOROUGH": repr(THOROUGH),
    "USUAL_SCHEME": repr(USUAL_SCHEME),
    "~cribbage.hosting._match.Finished": "~cribbage.State | ~cribbage.notation.Record",
}


def _as_users_see_it(
    app: Sphinx, what: Any, name: str, obj: Any, options: Any, signature: str | None, returns: Any
) -> tuple[str, Any] | None:
    """Return a signature without private names, and with the values of attrs' defaults."""
    if not signature:
        return None
    for private, public in _IN_PUBLIC.items():
        signature = signature.replace(private, public)
    # Sphinx copies each default from the source, which for attrs' generated __init__ is a look-up.
    for field in attrs.fields(obj) if what == "class" and attrs.has(obj) else ():
        signature = signature.replace(f"attr_dict['{field.name}'].default", repr(field.default))
    return signature, returns


Place = tuple[str, int, int]  # as viewcode has it: a kind, a first line and a last


def _definitions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, Place]]:
    """Yield each name that is defined. Left alone, viewcode finds only classes and functions."""
    for node in body:
        place = "def", node.lineno, node.end_lineno or node.lineno
        match node:
            case ast.ClassDef(name=name):
                yield prefix + name, place
                yield from _definitions(node.body, f"{name}.")
            case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(name)):
                yield prefix + name, place
            case ast.Assign(targets=[ast.Name(name)]):
                yield prefix + name, place
            case ast.If():
                yield from _definitions(node.body, prefix)


@cache
def _source_of(app: Sphinx, module: str) -> tuple[str, dict[str, Place]]:
    source = inspect.getsource(sys.modules[module])
    return source, dict(_definitions(ast.parse(source).body))


def _home_of(app: Sphinx, public_module: str, name: str) -> str | None:
    """Return the module that defines a public name, such as ``DECK`` or ``Card.rank``."""
    outermost = name.split(".")[0]
    value = getattr(sys.modules[public_module], outermost)
    for module in [public_module, *(each for each in sys.modules if each.startswith("cribbage."))]:
        has_it = vars(sys.modules[module]).get(outermost) is value
        if has_it and name in _source_of(app, module)[1]:
            return module
    return None


def setup(app: Sphinx) -> None:
    kinds = {
        "function": PyFunction,
        "method": PyMethod,
        "attribute": PyAttribute,
        "property": PyProperty,
    }
    for name, kind in kinds.items():
        directive = type(kind.__name__, (_NamingAliases, kind), {})
        app.add_directive_to_domain("py", name, directive, override=True)
    app.connect("autodoc-process-docstring", _read_sections)
    app.connect("autodoc-process-signature", _as_users_see_it)
    app.connect("viewcode-find-source", _source_of)
    app.connect("viewcode-follow-imported", _home_of)
