"""Sphinx settings. The build needs no network."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.ext.napoleon import Config, GoogleDocstring

import cribbage

project = "cribbage"
author = "the cribbage developers"
release = cribbage.__version__

extensions = [
    "sphinx.ext.autodoc",
    "sphinx.ext.doctest",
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
python_maximum_signature_line_length = 80
python_use_unqualified_type_names = True

# Every name of ours must resolve. Other projects' names would need their inventories.
nitpicky = True
nitpick_ignore_regex = [
    ("py:.*", r"(attrs|collections|concurrent|enum|hypothesis|numpy|os|random|types|typing)\..*"),
    ("py:.*", r"cribbage\..*\.T"),
    ("py:.*", r"bool|bytes|dict|float|int|list|object|str|tuple|type|OSError|TypeError|ValueError"),
]


def _read_sections(
    app: Sphinx, what: Any, name: str, obj: Any, options: Any, lines: list[str]
) -> None:
    # Not the napoleon extension itself, which takes any colon in a field's text for a type.
    if what in ("class", "function", "method"):
        lines[:] = GoogleDocstring(lines, Config(), app, what, name, obj, options).lines()


def setup(app: Sphinx) -> None:
    app.connect("autodoc-process-docstring", _read_sections)
