"""What the built reference shows, which its source does not tell."""

import importlib
import re
import subprocess
import sys

import attrs
import pytest

from tests.test_docs import DOCS, MODULES, read

pytestmark = pytest.mark.slow

KEYS = ("mask", "fitting", "rank_key", "suit_key")  # fields of cards, hands and plays, for speed
LEAKS = {
    "a default that attrs made": r"attr_dict|__attr|\bNOTHING\b|Factory\(",
    "a private constant as a default": r"= ?(?!STANDARD)[A-Z_]{4,}\b",
    "a repr with an address": r" at 0x[0-9a-f]+",
    "a private module": r"cribbage(\.\w+)*\._[a-z]",
    "a private type": r"\b(Part|Any)(Card|Hand|View)|\bFinished\b|\bRanked\b|[:|>\[] ?_[A-Z]\w+",
    "a card's private keys": rf"^ +({'|'.join(KEYS)}):",
    "markup that was not read": r":(class|func|meth|attr|data|exc|doc|ref|term):`",
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    for builder in ("html", "text"):
        command = [sys.executable, "-m", "sphinx", "-M", builder, DOCS, folder, "-q", "-W"]
        subprocess.run(command, check=True)
    return folder


@pytest.fixture(scope="module")
def pages(built):
    found = {path.stem: read(path) for path in (built / "text" / "reference").glob("*.txt")}
    assert len(found) == len(list((DOCS / "reference").glob("*.rst")))
    return found


def test_the_reference_shows_nothing_private(pages):
    found = [
        (name, leak, match[0])
        for name, page in pages.items()
        for leak, pattern in LEAKS.items()
        for match in re.finditer(pattern, page, re.MULTILINE)
    ]
    assert found == []


def test_each_name_links_to_where_it_is_defined(built):
    pages = sorted((built / "html" / "reference").glob("*.html"))
    entries = re.findall(r'<dt class="sig .*?</dt>', "".join(map(read, pages)), re.DOTALL)
    assert len(entries) > 400
    for entry in entries:
        name = re.search(r'descname"><span class="pre">(\w+)', entry)[1]
        link = re.search(r'href="\.\./(_modules/[^#]+)#([\w.]+)"', entry)
        assert link, name
        source = read(built / "html" / link[1]).split(f'id="{link[2]}">')[1]
        assert re.search(rf"\b{name}\b", source.splitlines()[2]), name


def test_the_reference_shows_defaults_as_values(pages):
    assert "players: int = 2," in pages["cards"]
    assert "skunk_margins: Iterable[int] = (30, 60)," in pages["cards"]


def test_the_reference_describes_every_public_field(pages):
    text = "".join(pages.values())
    missing = []
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            kind = getattr(module, name)
            if isinstance(kind, type) and attrs.has(kind):
                entry = re.search(rf"class {module.__name__}\.{name}\b.*\n((?:[ )].*\n|\n)*)", text)
                described = re.findall(r"^   (\w+):.*\n\n      \S", entry[1], re.MULTILINE)
                fields = [field.name for field in attrs.fields(kind) if field.name[0] != "_"]
                missing += [
                    f"{name}.{field}" for field in fields if field not in (*described, *KEYS)
                ]
    assert missing == []
