"""What only a separate process shows: pipes, encodings and imports."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.terminal import TRACER

POINTS = "Zoë(1,1) 東京(2,1) C(8,8)"


def run(*arguments, encoding="utf-8", **more):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    return subprocess.run([*TRACER, *arguments], capture_output=True, env=env, timeout=60, **more)


def test_without_a_terminal_the_lesson_is_printed():
    done = run()
    assert (done.returncode, done.stderr) == (0, b"")
    assert "√(493/9)" in done.stdout.decode()


def test_data_may_come_down_a_pipe():
    done = run("kmeans", "-", "--start", "first", "-k", "2", "--format", "json", input=b"x\n1\n9\n2\n")
    assert json.loads(done.stdout)["labels"] == [1, 2, 1]


def test_a_closed_pipe_stops_the_printing_quietly():
    command = [*TRACER, "hierarchy", "faithful", "--detail", "step"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_output_that_cannot_encode_the_signs_gets_ascii(encoding):
    done = run("kmeans", POINTS, "-k", "2", encoding=encoding)
    assert (done.returncode, done.stdout.isascii()) == (0, True)
    assert b"sqrt(" in done.stdout


def test_data_keeps_its_names_whatever_the_encoding():
    done = run("kmeans", POINTS, "-k", "2", "--format", "json", encoding="ascii")
    assert json.loads(done.stdout)["points"] == ["Zoë", "東京", "C"]


def test_bad_input_ends_the_process_with_status_2():
    done = run("kmeans", POINTS, "--start", "Zoë,大阪", encoding="ascii")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, b"", 1)


def test_printing_does_not_load_textual():
    script = (
        "import sys; from tracer.cli.commands import run; run(['kmeans', 'customers']); "
        "sys.exit('textual' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs a device that is always full.")
@pytest.mark.parametrize("command", ["list", "code kmeans", "kmeans customers"])
def test_a_full_disk_is_one_message(command):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*TRACER, *command.split()], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)


def test_output_that_is_thrown_away_does_not_open_the_app():
    nowhere = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    assert subprocess.run([*TRACER, "kmeans", "customers"], **nowhere, timeout=60).returncode == 0


def test_a_file_that_is_redirected_in_is_an_input(tmp_path):
    (path := tmp_path / "data.csv").write_bytes(b"x\n1\n9\n2\n")
    with path.open("rb") as file:
        assert run("kmeans", "-", "-k", "2", "-o", path, stdin=file).returncode == 2
    assert path.read_bytes() == b"x\n1\n9\n2\n"


@pytest.mark.skipif(os.name != "posix", reason="Windows gives no notice of the end.")
def test_a_process_that_is_told_to_end_leaves_the_old_file_and_no_other(tmp_path):
    (path := tmp_path / "out.txt").write_bytes(b"precious")
    with subprocess.Popen([*TRACER, "hierarchy", "faithful", "--detail", "step", "-o", path]) as process:
        while len(list(tmp_path.iterdir())) == 1 and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
    assert (process.returncode, list(tmp_path.iterdir()), path.read_bytes()) == (143, [path], b"precious")
