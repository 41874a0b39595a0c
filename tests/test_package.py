"""What holds for the package as a whole."""

import ast
import copy
import pickle
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import cribbage as cb
from cribbage.analysis import rank_discards
from cribbage.players import ExpertPlayer, RandomPlayer, advise, simulate
from tests.helpers import random_game

SOURCE = Path(cb.__file__).parent
LAYERS = [
    "errors _checks _frozen _progress _tables",
    "cards rules",
    "scoring",
    "game",
    "records",
    "__init__",
    "analysis batch",
    "players svg testing",
    "cli",
    "__main__",
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names.split()}


def test_imports_run_one_way_and_none_is_lazy():
    for path in SOURCE.rglob("*.py"):
        tree, own = (
            ast.parse(path.read_bytes()),
            path.relative_to(SOURCE).parts[0].removesuffix(".py"),
        )
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom | ast.Import):
                module = getattr(node, "module", None) or node.names[0].name
                if module.split(".")[0] == "cribbage":
                    other = f"{module}.__init__".split(".")[1]
                    assert node in tree.body, path
                    assert other == own or HEIGHT[other] < HEIGHT[own], (path, module)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_root_imports_only_the_core():
    loaded = python("import cribbage, sys; print(*sys.modules)").stdout.split()
    above = [f"cribbage.{name}" for name in HEIGHT if HEIGHT[name] > HEIGHT["__init__"]]
    assert "cribbage.records" in loaded
    assert not {*above, "numpy", "hypothesis"} & set(loaded)


@pytest.mark.parametrize(
    ("module", "needs", "extra"),
    [("batch", "numpy", "numpy"), ("testing", "hypothesis", "testing")],
)
def test_a_missing_extra_is_named(module, needs, extra):
    done = python(f"import sys; sys.modules['{needs}'] = None; import cribbage.{module}")
    assert f"cribbage-rules[{extra}]" in done.stderr.splitlines()[-1]


def test_no_module_shares_a_name_with_an_export():
    assert not {path.stem for path in SOURCE.iterdir()} & set(cb.__all__)


def every_kind_of_value():
    game = random_game(cb.Rules(muggins=True), moves=30)
    view, score = cb.Game.start(seed=1).view(0), cb.score_hand("5H 5D 5S JC", "5C")
    values = [cb.Card("5H"), view.hand, cb.Play("5H 4D"), cb.FIVE_CARD, score, score.items[0]]
    values += [game, game.state, view, cb.Match(5), *game.actions, *game.events]
    values += [*random_game().events[-1:], *cb.score_pegging(["AC", "2C"], "AC")]
    values += [rank_discards(view.hand, dealer=True)[0], advise(view)[0], ExpertPlayer()]
    values += [RandomPlayer(1), simulate([RandomPlayer(1)] * 2, 1)]
    return {type(value): value for value in values}.values()


@pytest.mark.parametrize("value", every_kind_of_value(), ids=lambda value: type(value).__name__)
def test_values_are_frozen_hashable_and_copyable(value):
    for twin in (pickle.loads(pickle.dumps(value)), copy.copy(value), copy.deepcopy(value)):
        assert twin == value
        assert hash(twin) == hash(value)
    for field in attrs.fields(type(value)):
        with pytest.raises(AttributeError):
            setattr(value, field.name, None)


@pytest.mark.parametrize(
    "kind", [cb.NotationError, cb.HandError, cb.RulesError, cb.RecordError, cb.IllegalActionError]
)
def test_errors_pickle(kind):
    error = kind("why", cb.Reason.OVER_31) if kind is cb.IllegalActionError else kind("why")
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), vars(twin)) == (kind, "why", vars(error))
    assert isinstance(twin, cb.CribbageError)
    assert isinstance(twin, ValueError)
