"""The commands lose nothing that is in a file, and know a file by what is in it."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import cribbage as cb
from cribbage import svg
from cribbage.cli._play import GameFile
from cribbage.notation import Record, read_records
from tests.helpers import random_game
from tests.players.engines import needs_posix

HANDS = "0-0* 2C-4D-6H-8S-TC-QD v AC-AD-3C-3D-5C-5D"
REVIEWABLE = "0-0* 2-8-9-K (5-5)\n"
OTHER = "# mine\nplayers: José,  South\n121 to 90\n\n"


@pytest.fixture
def full_disk(monkeypatch):
    def fill():
        def fsync(_):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr(os, "fsync", fsync)

    return fill


def throws_in(path):
    return [str(record.game().state.discards[0]) for record in read_records(path)]


def test_a_kill_loses_no_move(tmp_path):
    command = [sys.executable, "-u", "-m", "cribbage", "play", "--seed", "7", "--record", "g.crib"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=tmp_path, stdin=pipe, stdout=pipe) as game:
        game.stdin.write(b"7c 8d\n")
        game.stdin.flush()
        assert any(b"You throw" in line for line in game.stdout)
        game.kill()
    assert throws_in(tmp_path / "g.crib") == ["7C 8D"]


def test_on_a_full_disk_the_file_is_untouched_and_the_record_is_printed(cli, full_disk):
    old = f"level: 3\n{HANDS.replace('-5C-5D', ' (5C-5D)')}\n"
    Path("g.crib").write_text(old)
    full_disk()
    status, out, error = cli("play --resume g.crib", "T Q\n")
    assert (status, Path("g.crib").read_text(), os.listdir()) == (2, old, ["g.crib"])
    assert "cannot write g.crib: No space left on device. The file is untouched" in error
    assert Record(out[out.index("rules:") :]).game().state.discards[0] == cb.Hand("TC QD")


def test_on_a_full_disk_an_earlier_picture_or_page_is_untouched(cli, full_disk):
    cli("review - --effort 1 --html a --svg b", REVIEWABLE)
    old = {name: Path(name).read_bytes() for name in "ab"}
    full_disk()
    for flags in ("--html a", "--svg b"):
        status, _, error = cli(f"review - --effort 1 {flags}", "0-0* 2-8-9-5 (5-K)")
        assert (status, f"{flags[-1]}: No space left" in error) == (2, True)
    with pytest.raises(OSError, match="No space left"):
        svg.hand("5H").save("b")
    assert {name: Path(name).read_bytes() for name in os.listdir()} == old


@needs_posix
def test_a_file_keeps_its_link_and_its_permissions_and_a_pipe_stays_one(tmp_path):
    file, link, pipe = (tmp_path / name for name in ("file", "link", "pipe"))
    file.touch(mode=0o600)
    link.symlink_to(file)
    picture = svg.hand("5H")
    picture.save(link)
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        picture,
        0o600,
    )
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    picture.save(pipe)
    assert (os.read(reader, 100_000), pipe.is_fifo()) == (picture.encode(), True)
    os.close(reader)


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text + "\n\n",
        lambda text: text.rstrip(),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.replace("-", " - "),
    ],
)
def test_a_resumed_game_is_in_the_file_once_and_the_others_are_as_they_were(cli, change):
    Path("g.crib").write_bytes(OTHER.encode())
    cli("play --seed 7 --record g.crib")
    old = change(Path("g.crib").read_text("utf-8"))
    Path("g.crib").write_bytes(old.encode())
    assert cli("play --resume g.crib", "7 8\nresign\n")[0] == 0
    new = Path("g.crib").read_bytes().decode()
    assert [record.winner for record in read_records("g.crib")] == [0, 1]
    assert new.partition("cut for deal")[0] == old.partition("cut for deal")[0]
    assert new.count("\r") == (len(new.splitlines()) if "\r" in old else 0)


def test_a_game_that_was_edited_goes_on_with_its_notes(cli):
    deal = "0-0* 2C-4D-6H-8S (TC-QD) v AC-AD-3C-3D (5C-5D) cut KS play 2C"
    Path("g.crib").write_text(f"The final\nDeal 1: {deal}?! 3C  # hasty\n# tea\n\n# the end\n")
    cli("play --seed 1 --level 2 --resume g.crib", "4\n6\nresign\n")
    title, level, first, tea, second, *rest = Path("g.crib").read_text().splitlines()
    assert (title, level, tea, rest) == ("The final", "level: 2", "# tea", ["", "# the end"])
    assert first.startswith(f"Deal 1: {deal}?! 3C 4D (9-3) ")
    assert (first.endswith(" # hasty"), second.endswith("resign 0")) == (True, True)
    assert [record.winner for record in read_records("g.crib")] == [1]


def test_a_false_call_in_a_resumed_game_of_lowball_reads_back(cli):
    deal = "50-100* 2C-4D-6H-8S (TC-QD) v AC-AD-3C-3D (5C-5D) cut KS play 2C (claim)"
    Path("g.crib").write_text(f"Rules: lowball muggins # ours\nlevel: 1\n{deal}\n")
    cli("play --resume g.crib --level 5", "29\n")
    header = "rules: lowball muggins own_penalties # ours\nlevel: 5\n"
    assert Path("g.crib").read_text().startswith(header)
    assert [record.scores for record in read_records("g.crib")] == [(79, 100)]


def test_games_that_save_to_one_file_at_once_are_all_kept(tmp_path):
    path, games = str(tmp_path / "g.crib"), [random_game(seed=n // 2, moves=12) for n in range(6)]

    def play(game):
        file, steps = GameFile(path), [game]
        while len(steps) <= 12:
            steps.append(steps[-1].undo())
        for each in reversed(steps):
            file.save(each)

    with ThreadPoolExecutor(len(games)) as pool:
        list(pool.map(play, games))
    assert sorted(map(str, read_records(path))) == sorted(str(Record.of(game)) for game in games)


def test_a_game_that_is_resumed_twice_at_once_is_kept_both_ways(tmp_path):
    path = tmp_path / "g.crib"
    path.write_text(HANDS)
    files = [GameFile(str(path)) for _ in range(2)]
    games = [file.resume() for file in files]
    for file, game, throw in zip(files, games, ["2C 4D", "TC QD"], strict=True):
        file.save(game.apply(cb.Discard(0, throw)))
    assert throws_in(path) == ["2C 4D", "TC QD"]


@pytest.mark.parametrize("flag", ["--html", "--svg"])
@pytest.mark.parametrize(
    "theirs",
    [REVIEWABLE, "<!doctype html>\n<title>Mine</title>", svg.hand("5H")],
    ids=["record", "page", "picture"],
)
def test_review_writes_over_nothing_but_its_own_kind_of_output(cli, flag, theirs):
    Path("week1.crib").write_text(theirs)
    Path("week2.crib").write_text(REVIEWABLE)
    status, out, error = cli(f"review {flag} week1.crib week2.crib")
    assert (status, out, "not an earlier output" in error) == (2, "", True)
    assert Path("week1.crib").read_text() == theirs


def test_review_writes_over_its_earlier_outputs_but_not_one_with_the_other(cli):
    def review(flags):
        return cli(f"review - --effort 1 {flags}", REVIEWABLE)[0]

    assert (review("--html o --svg ./o"), os.listdir()) == (2, [])
    Path("a").touch()
    assert [review(f"--html a --svg b {more}") for more in ("--scheme 2,3,3", "", "")] == [0] * 3
    assert [review(flags) for flags in ("--html b", "--svg a")] == [2, 2]


@needs_posix
@pytest.mark.parametrize("source", ["hard", "soft", "-"])
def test_review_knows_its_input_by_any_link(tmp_path, source):
    (record := tmp_path / "g.crib").write_text(REVIEWABLE)
    (tmp_path / "hard").hardlink_to(record)
    (tmp_path / "soft").symlink_to(record)
    command = [sys.executable, "-m", "cribbage", "review", source, "--html", "g.crib"]
    with record.open() as stdin:
        done = subprocess.run(command, cwd=tmp_path, stdin=stdin, capture_output=True, text=True)
    assert ("is the file to review" in done.stderr, record.read_text()) == (True, REVIEWABLE)


GAME = random_game(moves=4, metadata={"names": ["North", "South"]}).apply(cb.Resign(1))


@pytest.mark.parametrize(
    ("text", "statuses"),
    [
        (cb.dumps(GAME, indent=1), (0, 0, 2, 0)),
        (f"{{Club}} night, 14 March\n{Record.of(GAME)}", (0, 0, 0, 0)),
        ("#\n" * 300 + str(Record.of(GAME)), (0, 0, 0, 0)),
        ("Night, one\nplayers: N, S\n121-88\n\nNight, two\n88-121", (2, 2, 0, 0)),
        ("** Club **\n2025-26\nhand,starter,points\n2468,9,4\n5 5 5 J,5,28", (2, 2, 0, 2)),
        ("Players: N, S\nPlayer 1;Score 1;Player 2;Score 2\nN;121;S;88", (2, 2, 2, 0)),
    ],
    ids=["save", "record", "long comment", "results", "hands", "sheet of results"],
)
def test_every_command_knows_a_file_by_what_is_in_it(cli, text, statuses):
    commands = ["review --effort 1", "replay", "check", "standings"]
    for name in ("-", "g.crib", "g.json", "g.csv"):
        Path(name).write_text(text)
        assert tuple(cli(f"{command} {name}", text)[0] for command in commands) == statuses


def test_a_save_in_utf_16_is_still_a_save(cli):
    Path("g").write_text(cb.dumps(GAME), encoding="utf-16")
    assert cli("replay g")[:2] == cli("replay -", cb.dumps(GAME))[:2]
