"""What holds for the package as a whole."""

import ast
import copy
import importlib
import inspect
import io
import pickle
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path
from typing import get_type_hints

import attrs
import pytest

import cribbage as cb
from cribbage.analysis import rank_discards
from cribbage.club import read_games, standings
from cribbage.notation import Position, Record
from cribbage.players import (
    ExpertPlayer,
    LevelPlayer,
    ProgramPlayer,
    RandomPlayer,
    advise,
    review,
    simulate,
)
from tests.helpers import random_game

SOURCE = Path(cb.__file__).parent
LAYERS = [
    "errors _checks _frozen _wording",
    "_drawing _files",
    "cards rules",
    "scoring",
    "game",
    "hosting",
    "_partial",
    "__init__",
    "_models notation svg",
    "analysis batch club _expert",
    "_coaching",
    "players",
    "pydantic rl testing",
    "cli",
    "__main__",
]
HEIGHT = {name: height for height, names in enumerate(LAYERS) for name in names.split()}
FILES = {path: ast.parse(path.read_bytes()) for path in SOURCE.rglob("*.py")}


OTHER_LIBRARIES = {"_replace", "_exit", "_was_dead_step", "_accumulate_rewards"}
PUBLIC = {"analysis", "club", "notation", "players"}


def room_of(path):
    return path.relative_to(SOURCE).parts[0].removesuffix(".py")


def module_of(node):
    if isinstance(node, ast.ImportFrom | ast.Import):
        return getattr(node, "module", None) or node.names[0].name
    return None


def package_of(node):
    return module_of(node) and module_of(node).split(".")[0]


def our_imports():
    for path, tree in FILES.items():
        for node in ast.walk(tree):
            if package_of(node) == "cribbage":
                yield path, node, module_of(node), f"{module_of(node)}.__init__".split(".")[1]


def test_imports_run_downward():
    for path, _, module, other in our_imports():
        assert other == room_of(path) or HEIGHT[other] < HEIGHT[room_of(path)], (path, module)


def test_no_files_import_each_other_in_a_circle():
    graph = defaultdict(set)
    for path, node, module, _ in our_imports():
        here = ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts)
        modules = [module] if node.names[0].name[0] != "_" else [f"{module}.{node.names[0].name}"]
        graph[here.removesuffix(".__init__")].update(modules)
    assert len(list(TopologicalSorter(graph).static_order())) >= len(FILES)


def test_only_other_peoples_libraries_are_imported_late():
    for path, tree in FILES.items():
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        late = {package_of(node) for each in functions for node in ast.walk(each)} - {None}
        assert late <= {"charset_normalizer", "python_calamine"}, path


def test_a_package_is_entered_by_its_door():
    for path, _, module, other in our_imports():
        if other != room_of(path) and (SOURCE / other).is_dir() and other != "cli":
            assert module == f"cribbage.{other}", (path, module)


def test_no_package_reads_anothers_underscored_attributes():
    own, read = defaultdict(set), defaultdict(set)
    for path, tree in FILES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and re.fullmatch("_[a-z].*", node.attr):
                (own if isinstance(node.ctx, ast.Store) else read)[room_of(path)].add(node.attr)
            elif isinstance(node, ast.FunctionDef):
                own[room_of(path)].add(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                own[room_of(path)].add(node.id)
    assert {room: names - own[room] - OTHER_LIBRARIES for room, names in read.items()} == {
        room: set() for room in read
    }


def test_values_are_built_behind_mypys_back_in_one_place():
    assert [path.name for path in FILES if "__class__" in path.read_text("utf-8")] == ["_frozen.py"]


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_root_imports_only_the_core():
    loaded = python("import cribbage, sys; print(*sys.modules)").stdout.split()
    above = [f"cribbage.{name}" for name in HEIGHT if HEIGHT[name] > HEIGHT["__init__"]]
    assert "cribbage.hosting" in loaded
    assert not {*above, "numpy", "hypothesis"} & set(loaded)


@pytest.mark.parametrize(
    ("line", "needs"),
    [
        ("--version", ""),
        ("score 5H 5D 5S JC 5C", ""),
        ("peg 4 5 6", "notation"),
        ("discard 2 3 4 5 6 7 --dealer", "_models"),
    ],
)
def test_a_command_loads_only_what_it_needs(line, needs):
    done = python(
        "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
        f"from cribbage.cli import main; sys.exit(main({line.split()}))"
    )
    above = {f"cribbage.{name}" for name in HEIGHT if HEIGHT[name] > HEIGHT["__init__"]}
    assert done.returncode == 0
    assert above & set(done.stderr.split()) == {f"cribbage.{n}" for n in ["cli", *needs.split()]}


@pytest.mark.parametrize(
    ("module", "needs", "extra"),
    [
        ("batch", "numpy", "numpy"),
        ("testing", "hypothesis", "testing"),
        ("rl", "pettingzoo", "rl"),
        ("rl", "numpy", "rl"),
        ("pydantic", "pydantic", "pydantic"),
    ],
)
def test_a_missing_extra_is_named(module, needs, extra):
    done = python(f"import sys; sys.modules['{needs}'] = None; import cribbage.{module}")
    assert f"cribbage-rules[{extra}]" in done.stderr.splitlines()[-1]


def test_no_module_shares_a_name_with_an_export():
    assert not {path.stem for path in SOURCE.iterdir()} & set(cb.__all__)


DOORS = ["cribbage", *(f"cribbage.{name}" for name in [*sorted(PUBLIC), "batch", "svg"])]


@pytest.mark.parametrize("door", DOORS)
def test_a_public_class_has_its_source_and_its_types_resolve(door):
    module = importlib.import_module(door)
    classes = [each for each in map(vars(module).get, module.__all__) if isinstance(each, type)]
    for each in classes:
        assert f"class {each.__name__}" in inspect.getsource(each)
        assert pickle.loads(pickle.dumps(each)) is each
        fields = attrs.fields_dict(each) if attrs.has(each) else getattr(each, "_fields", ())
        assert set(fields) <= set(get_type_hints(each))


def every_kind_of_value():
    game = random_game(cb.Rules(muggins=True), moves=30)
    view, score = cb.Game.start(seed=1).view(0), cb.score_hand("5H 5D 5S JC", "5C")
    values = [cb.Card("5H"), view.hand, cb.Play("5H 4D"), cb.FIVE_CARD, score, score.items[0]]
    values += [game, game.state, view, cb.Match(5), *game.actions, *game.events]
    values += [*random_game().events[-1:], *cb.score_pegging(["AC", "2C"], "AC")]
    values += [rank_discards(view.hand, dealer=True)[0], advise(view)[0], ExpertPlayer()]
    values += [
        Position("0-0* 2 3 4 5 6 7"),
        Record("0-0* play 7 8 (15-3)"),
        LevelPlayer(2),
        cb.Match(5).add((121, 0)),
    ]
    values += [
        Record("0-0* play 7 8 (15-3)").miscounts[0],
        found := review(Record("0-0* 2-3-4-5 (6-7)"), 0),
        *found.moves,
    ]
    read = read_games(io.StringIO("North,South\n121,88"))
    values += [read, *read.games, *standings(read.games)]
    values += [RandomPlayer(1), ProgramPlayer(["engine"]), simulate([RandomPlayer(1)] * 2, 1)]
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
