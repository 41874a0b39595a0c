"""SVG elements. All text passes through here, and is escaped."""

import os
import re
from collections.abc import Iterable
from html import escape
from typing import final

from cribbage._checks import expect
from cribbage._files import replace_file

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@final
class Picture(str):
    """SVG text. A notebook displays it, and it can go into a page as it is."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the picture to a file. Any old file is replaced whole, or else left as it was.

        >>> import pathlib, tempfile
        >>> from cribbage import svg
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     svg.hand("5H 5D 5S JC", "5C").save(pathlib.Path(folder, "hand.svg"))

        Raises:
            OSError: The file cannot be written.
        """
        replace_file(path, self.encode())

    def _repr_svg_(self) -> str:
        return str(self)


def picture(width: int, height: int, title: str, ground: str, parts: Iterable[str]) -> Picture:
    """Return a whole SVG document, with its ``parts`` drawn on a ``ground`` of one colour."""
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">'
        f"<title>{_escaped(expect(title, str, 'title'))}</title>"
        + shape("rect", width=width, height=height, rx=10, fill=ground)
        + "".join(parts)
        + "</svg>"
    )


def shape(name: str, **attributes: object) -> str:
    return f"<{name}{_attributes(attributes)}/>"


def text(words: object, x: float, y: float, size: int, fill: str, **attributes: object) -> str:
    placed = {"x": x, "y": y, "font_size": size, "fill": fill} | attributes
    return f"<text{_attributes(placed)}>{_escaped(str(words))}</text>"


def _attributes(attributes: dict[str, object]) -> str:
    return "".join(
        f' {name.rstrip("_").replace("_", "-")}="{value}"' for name, value in attributes.items()
    )


def _escaped(words: str) -> str:
    # Plain ASCII reads the same in a file or page of any encoding.
    safe = escape(_NOT_IN_XML.sub("\ufffd", words))
    return safe.encode("ascii", "xmlcharrefreplace").decode()
