"""What happens when the machine gets in the way, and past each limit."""

import os
import signal
import subprocess
import sys

import numba.core.caching
import pytest

from darkhorse.core import compiled
from darkhorse.core.files import MAX_FILE_BYTES

DARKHORSE = sys.executable, "-m", "darkhorse"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's signals and devices")


def shell(line, folder):
    command = ["sh", "-c", line.replace("darkhorse", '"$0" -m darkhorse'), sys.executable]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr
    return done


@on_linux
@pytest.mark.parametrize(
    "arguments",
    [
        ["forecast", "--simulations", "10000000000", "--html", "out.html"],
        ["pick", "--my-entries", "150", "--pool-size", "9999", "--out", "out.csv"],
        ["serve", "--port", "0", "--no-browser"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_ctrl_c_stops_with_a_word_and_leaves_no_file(arguments, tmp_path):
    with subprocess.Popen(
        [*DARKHORSE, *arguments],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert process.stderr.read() == "Stopped.\n"
    assert (process.returncode, [*tmp_path.iterdir()]) == (130, [])


@on_linux
def test_ctrl_c_in_the_middle_of_a_write_leaves_the_old_file(write, tmp_path):
    old = write("out.html", "old")
    script = (
        "import os, signal; from darkhorse.__main__ import program; "
        "signal.signal(2, signal.default_int_handler); "
        "os.fsync = lambda file: signal.raise_signal(2); program()"
    )
    done = subprocess.run([sys.executable, "-c", script, "forecast", "--html", old])
    assert (done.returncode, [*tmp_path.iterdir()], old.read_text()) == (130, [old], "old")


@on_linux
def test_a_full_disk_leaves_the_old_file(write, tmp_path):
    old = write("out.html", "old")
    assert (
        "cannot write" in shell("ulimit -f 4; darkhorse forecast --html out.html", tmp_path).stderr
    )
    assert ([*tmp_path.iterdir()], old.read_text()) == ([old], "old")
    assert "No space left" in shell("darkhorse forecast >/dev/full", tmp_path).stderr


@on_linux
def test_closed_streams_give_no_traceback(tmp_path):
    assert "Error" not in shell("darkhorse forecast --json | true", tmp_path).stderr
    assert shell("darkhorse forecast >&-", tmp_path).returncode == 0
    assert shell("darkhorse forecast --json 2>&-", tmp_path).stdout.startswith("{")
    assert "empty" in shell("darkhorse read - <&-", tmp_path).stderr


def test_a_kernel_runs_where_nothing_can_be_cached(monkeypatch):
    def refuse(self):
        raise PermissionError

    monkeypatch.setattr(numba.core.caching._CacheLocator, "ensure_cache_path", refuse)
    monkeypatch.setattr(compiled._FirstRunNotice, "text", "")
    assert compiled.kernel(lambda number: number + 1)(1) == 2
    assert "NUMBA_CACHE_DIR" in compiled._FirstRunNotice.text


def field(size):
    return "team,rating,unit\n" + "".join(f"T{team},0,points\n" for team in range(size))


def sheet(entries):
    return "entry,r1g1\n" + "e,T0\n" * entries


def pools(count, size):
    teams = (f'{{team="T{n}",pool="P{n // size}x",strength=0}}' for n in range(count * size))
    return f'version=1\n[format]\nplayoff=["P0x1","P0x2"]\nteams=[{",".join(teams)}]'


@pytest.mark.parametrize(
    ("line", "files", "limit"),
    [
        ("forecast a.csv", [field(2049)], "2,048"),
        ("pick a.csv", [field(512)], "300"),
        ("sample a.csv", [field(1024)], "512"),
        ("read a.csv", ["team" + ",x" * 5000 + "\nA"], "5,000 columns"),
        ("read a.csv", ["\n" * 50 + field(2)], "no header row"),
        ("read a.csv", ["<html>" + " " * 30_000_000], "30,000,000 characters"),
        ("tree a.csv", ["x,class\n" + "".join(f"1,c{n}\n" for n in range(101))], "up to 100"),
        ("pick --pool-size 100000001", [], "100,000,000"),
        ("pick --pool-size 5000 --prizes 1001x1", [], "1,000"),
        ("pick --my-entries 151", [], "150"),
        ("pick --effort 21", [], "20"),
        ("pick --teams 41", [], "40"),
        ("pick a.csv --entries b.csv", [field(2), sheet(5001)], "5,000"),
        ("pool a.csv --entries b.csv", [field(2), sheet(250_001)], "250,000"),
        ("forecast a.toml", [pools(1, 41)], "40 teams"),
        ("forecast a.toml", [pools(13, 20)], "256 in all"),
        ("forecast --simulations 10000000001", [], "10,000,000,000"),
        ("sample --steps 10000000001", [], "10,000,000,000"),
        ("serve --port 70000", [], "another --port"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_input_past_a_limit_is_refused(run, write, line, files, limit):
    texts = iter(files)
    words = [write(word, next(texts)) if "." in word else word for word in line.split()]
    assert limit in run.error(*words)


def test_a_file_past_the_limit_is_refused_unread(run, write):
    os.truncate(file := write("large.csv", ""), MAX_FILE_BYTES + 1)
    assert "500 MB" in run.error("read", file)
