"""Load an earlier release beside this one, from the repository's history."""

import importlib
import io
import re
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import attrs

import cribbage as cb

RELEASE_0_2 = "a970833"
_NAME = "cribbage_earlier"


@cache
def earlier(commit: str) -> tuple[Any, Any]:
    """Return that commit's root package and its players, under another name."""
    folder = _scratch()
    archive = subprocess.check_output(
        ["git", "archive", f"{commit}:src/cribbage"], cwd=Path(__file__).parent.parent
    )
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(Path(folder.name, _NAME), filter="data")
    for path in Path(folder.name).rglob("*.py"):
        renamed = re.sub(r'(from |files\(")cribbage\b', rf"\1{_NAME}", path.read_text("utf-8"))
        path.write_text(renamed, "utf-8")
    sys.path.append(folder.name)
    return importlib.import_module(_NAME), importlib.import_module(f"{_NAME}.players")


@cache
def _scratch() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory()


@attrs.frozen
class EarlierExpert:
    """That release's expert, as a player of today's games."""

    commit: str = RELEASE_0_2

    def __call__(self, view: cb.View) -> cb.PlayerAction:
        if len(view.legal_actions) == 1:
            return view.legal_actions[0]
        old, players = earlier(self.commit)
        action = players.ExpertPlayer()(_carried_back(view, old))
        return cb.from_data(old.to_data(action), cb.PlayerAction)  # type: ignore[no-any-return]


def _carried_back(value: Any, old: Any) -> Any:
    """Rebuild a value with the earlier classes. It is much quicker than loading its JSON."""
    kind = getattr(old, type(value).__name__, None)
    if isinstance(value, cb.Card | cb.Hand | cb.Play | cb.Phase):
        return getattr(old, type(value).__name__)(str(value))
    if kind is not None:
        return kind(**{n: _carried_back(getattr(value, n), old) for n in attrs.fields_dict(kind)})
    return tuple(_carried_back(each, old) for each in value) if isinstance(value, tuple) else value
