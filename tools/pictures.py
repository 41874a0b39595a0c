"""Draw the manual's pictures, by running the examples on its page about them."""

import doctest
from pathlib import Path

from cribbage.svg import Picture

DOCS = Path(__file__).parent.parent / "docs"


def pictures() -> dict[Path, Picture]:
    """Return each picture that the page's examples make, by the path of its file."""
    names: dict[str, object] = {}
    page = (DOCS / "reference" / "pictures.rst").read_text(encoding="utf-8")
    for example in doctest.DocTestParser().get_examples(page):
        exec(example.source, names)
    drawn = {name: value for name, value in names.items() if isinstance(value, Picture)}
    return {DOCS / "pictures" / f"{name}.svg": picture for name, picture in drawn.items()}


if __name__ == "__main__":
    for path, picture in pictures().items():
        picture.save(path)
