"""Run the examples that Sphinx does not: the README, the shell sessions and the recipes."""

import doctest
import importlib
import inspect
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import cribbage as cb
from tools.pictures import pictures

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
MODULES = [
    "cribbage",
    *(
        f"cribbage.{name}"
        for name in "analysis club notation players svg batch rl pydantic testing".split()
    ),
]


def read(path):
    return path.read_text(encoding="utf-8")


def test_the_readme():
    failed, tried = doctest.testfile(
        str(ROOT / "README.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 0) == (0, True)


def sessions():
    yield re.search(
        r"(cribbage score .*)\n```\n\n```text\n([^`]*)", read(ROOT / "README.md")
    ).groups()
    for page in sorted(DOCS.rglob("*.rst")):
        for block in re.findall(r"code-block:: console\n\n((?:   .*\n)+)", read(page)):
            for command, shown in re.findall(r"\$ (.*)\n([^$]*)", textwrap.dedent(block)):
                is_slow = bool(re.search("train|review|--scheme", command))
                yield pytest.param(command, shown, marks=[pytest.mark.slow] * is_slow)


@pytest.mark.parametrize(
    ("command", "shown"), list(sessions()), ids=lambda text: text[:24].split("\n")[0]
)
def test_a_shell_session(command, shown, tmp_path):
    shutil.copytree(DOCS / "recipes", tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "tests" / "saved" / "game-v1.json", tmp_path / "game.json")
    program, *words = shlex.split(command)
    start = [sys.executable] if program == "python" else [sys.executable, "-m", program]
    activated = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"}
    done = subprocess.run(
        [*start, *words], cwd=tmp_path, env=activated, capture_output=True, text=True
    )
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, done.stdout, flags), (
        done.stdout + done.stderr
    )


@pytest.mark.slow
def test_the_terminal_game(monkeypatch, capsys):
    heard = []

    def player(prompt):
        """Slip, ask for a hint, and then take it."""
        heard.extend(capsys.readouterr().out.splitlines())
        if heard[-1].startswith("Try "):
            heard.append("")
            return heard[-2].removeprefix("Try ").lower()
        return "?" if "not a card" in heard[-1] else "oops"

    start = cb.Game.start
    monkeypatch.setattr(cb.Game, "start", lambda: start(seed=1))
    monkeypatch.setattr("builtins.input", player)
    runpy.run_path(str(DOCS / "recipes" / "terminal.py"), run_name="__main__")
    assert capsys.readouterr().out.splitlines()[-1].startswith("Game to ")
    assert not any(line.startswith("Seat 1 is dealt") for line in heard)


@pytest.mark.slow
def test_the_pictures_are_what_the_library_draws():
    drawn = pictures()
    assert len(drawn) == 4
    assert {path: read(path) for path in drawn} == drawn


@pytest.mark.parametrize("name", MODULES)
def test_the_reference_has_every_public_name_and_an_example_of_each_function(name):
    reference, module = (
        "".join(map(read, (DOCS / "reference").glob("*.rst"))),
        importlib.import_module(name),
    )
    for public in module.__all__:
        assert re.search(rf"(::|   ) {public}\b", reference), public
        if inspect.isfunction(value := getattr(module, public)):
            assert ">>>" in value.__doc__, public


def test_the_table_of_presets_has_their_values():
    rows = re.findall(
        r"^``([A-Z_]+)`` +(\d) +(\d) +(\d) +(\d) +(\d) +(\d+)", read(DOCS / "rules.rst"), re.M
    )
    names = ("players", "sides", "dealt", "dealt_to_crib", "kept", "target")
    assert [getattr(cb, row[0]) for row in rows] == list(cb.PRESETS.values())
    for preset, *values in rows:
        assert [str(getattr(getattr(cb, preset), name)) for name in names] == values


def test_each_numbering_of_cards_converts_as_its_row_says():
    rows = re.findall(
        r"^(Rank|Suit) by \w+, ace (\w+) .*``(.*)``$",
        read(DOCS / "recipes" / "own_cards.rst"),
        re.M,
    )
    assert len(rows) == 4
    for by, ace, sum_ in rows:
        ranks = "A23456789TJQK" if ace == "first" else "23456789TJQKA"
        theirs = [rank + suit for rank in ranks for suit in "CDHS"]
        if by == "Suit":
            theirs.sort(key=lambda card: card[1])
        assert [str(cb.DECK[eval(sum_, {"n": n})]) for n in range(52)] == theirs
