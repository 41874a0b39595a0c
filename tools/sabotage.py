"""Break one term of the engine at a time, in a copy of the checkout, and see that a test fails."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
TESTS = ["tests/engine", "tests/players/test_players.py", "tests/players/test_advice.py"]

# The module, a term in it, and the wrong term to put in its place.
FAULTS = [
    ("_search", "we += count.points[rank]", "we -= count.points[rank]"),
    ("_search", "pegged = they + count.points[rank]", "pegged = they - count.points[rank]"),
    ("_search", "we += 0 if rules.stinkhole", "we -= 0 if rules.stinkhole"),
    ("_search", "they += 0 if rules.stinkhole", "they -= 0 if rules.stinkhole"),
    ("_search", "self._sign * (we - they)", "self._sign * (we + they)"),
    ("_search", "worth > best", "worth < best"),
    ("_search", "alike = hands & self._showing[shows]", "alike = hands"),
    ("_search", "out or rules.single_count or", "out or"),
    ("_search", "if they + count.most >= self._their_holes:", "if False:"),
    ("_search", "liking.bold if we + count.most >= self._our_holes else ", ""),
    ("_beliefs", "(r < 5) - (r > 9)", "(r > 9) - (r < 5)"),
    ("_counts", '+ habits["risk"] * count.risk(rank)', '- habits["risk"] * count.risk(rank)'),
    ("_counts", "-sign * count.points[each[0]]", "sign * count.points[each[0]]"),
    ("_beliefs", "not card.mask & barred", "True"),
    ("_beliefs", "weights = list(map(mul, weights, chances))", "pass"),
    ("_beliefs", "w * (ranks[0] <= highest)", "w"),
    ("_beliefs", "Guess(ranks, shows + 1, with_nobs)", "Guess(ranks, shows, with_nobs)"),
    ("_board", "self._pone_out if pone <= 0 else", "self._pone_out if dealer > 0 else"),
    ("_board", "we_deal=not self._board.dealer", "we_deal=self._board.dealer"),
    ("_board", "self.chance(we, they + their_hand)", "self.chance(we, they - their_hand)"),
    ("_board", "we_deal != self.lowball", "we_deal"),
    ("_board", "added(dealer, crib)", "dealer"),
    ("_laying", "each + lead / 2, each - lead / 2", "each - lead / 2, each + lead / 2"),
    ("_laying", "lead = -worth.points if", "lead = worth.points if"),
    ("_laying", "if is_exact(view):", "if False:"),
    ("_laying", "sure_things_first(view, best_first(choices))", "best_first(choices)"),
    ("_certainties", "gap < -_CLOSE", "gap > _CLOSE"),
    ("_face_up", "they + points", "they - points"),
    ("_face_up", "pegged[0] + go", "pegged[0] - go"),
    ("_laying", "(chance - worth.chance)", "(worth.chance - chance)"),
    ("_throwing", "else -option.crib_mean", "else option.crib_mean"),
    ("_throwing", "sign * (pegs[0] - pegs[1])", "sign * (pegs[1] - pegs[0])"),
    ("_throwing", "sign = -1 if rules.lowball else 1", "sign = 1"),
    ("_throwing", "level + slope * points", "level - slope * points"),
    ("_throwing", "(points + more, weight", "(points, weight"),
    ("_throwing", "first if board.dealer else 1 - first", "1 - first if board.dealer else first"),
    ("_throwing", "points + extra - holes", "holes - points - extra"),
    ("_many_seats", "scores[side] += count.go", "pass"),
    ("_many_seats", "self.sign * (", "-self.sign * ("),
    ("_many_seats", "scores[side] += points", "pass"),
    ("_many_seats", "out * self._if_out(dealer)", "out * (1 - self._if_out(dealer))"),
    ("_thinking", "pone - bonus", "pone + bonus"),
    ("_thinking", "NO_POINTS if seat in shown else", "NO_POINTS if seat not in shown else"),
]


def survives(copy: Path, module: str, term: str, wrong: str) -> bool:
    path = copy / "src" / "cribbage" / "engine" / f"{module}.py"
    source = path.read_text(encoding="utf-8")
    if term not in source:
        sys.exit(f"{module} no longer has {term!r}")
    path.write_text(source.replace(term, wrong), encoding="utf-8")
    env = os.environ | {"PYTHONPATH": str(copy / "src"), "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-xq", *TESTS]
    passed = subprocess.run(command, cwd=copy, env=env, capture_output=True).returncode == 0
    path.write_text(source, encoding="utf-8")
    return passed


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for name in ("src", "tests", "tools"):
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        if not survives(copy, "_search", "import", "import"):
            sys.exit("the tests fail before anything is broken")
        survivors = 0
        for fault in FAULTS:
            if survives(copy, *fault):
                survivors += 1
                print("Survived:", *fault, sep="  ", flush=True)
    print(f"The tests caught {len(FAULTS) - survivors} of {len(FAULTS)}.")


if __name__ == "__main__":
    main()
