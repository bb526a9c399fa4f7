"""A run that fails loses nothing. Each fault is really caused."""

import json
import resource
import signal
import sys
import time
from pathlib import Path

import pytest

from tfshorttext.cli.main import main
from tfshorttext.export.versions import list_versions
from tfshorttext.training.fitting import Fitting
from tfshorttext.training.locks import locked
from tfshorttext.training.workspace import workspace


def wait_for(process, condition):
    while not condition():
        assert process.poll() is None, process.communicate()[1]
        time.sleep(0.01)


@pytest.fixture
def command(intents_file, tmp_path):
    return ["train", "fast", "--train", intents_file, "--out", tmp_path / "意图 [新]"]


@pytest.fixture
def out(command):
    return command[-1]


def test_a_killed_run_resumes(launch, cli, command, out):
    command += ["--epochs", 30]
    process = launch(*command)
    wait_for(process, lambda: any(out.glob(".run-*/*.npz")))
    process.kill()
    process.wait()
    assert list_versions(out) == []
    code, (result,), errors = cli(*command, "--resume")
    assert code == 0 and "Resuming after step" in errors
    assert "Epoch 1/" not in errors and "Epoch 30/" in errors
    assert result["metrics"]["accuracy"] > 0.6
    assert [path.name for path in out.iterdir()] == ["1"]


def test_ctrl_c_keeps_the_checkpoint(cli, command, out, monkeypatch):
    save = Fitting._save

    def save_then_interrupt(fitting):
        save(fitting)
        signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(Fitting, "_save", save_then_interrupt)
    code, _, errors = cli(*command, "--epochs", 5)
    signal.signal(signal.SIGINT, previous)
    assert code == 130 and "Add --resume" in errors
    assert any(out.glob(".run-*/*.npz")) and list_versions(out) == []


def test_a_kill_or_a_full_disk_during_export_loses_nothing(launch, cli, command, out):
    command += ["--epochs", 2]
    (out / "1").mkdir(parents=True)
    (out / "1/saved_model.pb").write_text("an earlier version")
    first = {file: file.read_bytes() for file in (out / "1").rglob("*") if file.is_file()}

    killed = launch(*command)
    wait_for(killed, lambda: any(out.glob(".run-*/.export-*/variables")))
    killed.kill()
    killed.wait()
    assert list_versions(out) == [out / "1"]

    def refuse_large_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    full = launch(*command, "--resume", preexec_fn=refuse_large_files)
    errors = full.communicate()[1]
    assert full.returncode == 2 and "File too large" in errors and "Traceback" not in errors
    assert list_versions(out) == [out / "1"]

    code, (result,), errors = cli(*command, "--resume")
    assert (code, result["path"]) == (0, str(out / "2")) and "Epoch" not in errors
    assert first == {file: file.read_bytes() for file in first}


def test_two_runs_at_once_get_two_versions(launch, command, out):
    ascii_locale = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    runs = [launch(*command, "--epochs", 1, "--json", env=env) for env in ({}, ascii_locale)]
    outputs = [run.communicate() for run in runs]
    assert [run.returncode for run in runs] == [0, 0], outputs
    assert sorted(json.loads(output)["path"][-1] for output, _ in outputs) == ["1", "2"]


def test_a_nan_loss_exports_nothing(cli, command, out):
    code, output, errors = cli(*command, "--set", "learning_rate=1e30")
    assert (code, output, list_versions(out)) == (2, [], [])
    assert "NaN" in errors


def test_leftovers_are_cleared_or_named_and_a_live_run_is_left_alone(tmp_path, caplog):
    files = [".export-1/a", ".run-a-0/.export-2/a", ".run-b-0/.export-3/a", ".run-b-0/fit.npz"]
    for file in [*files, ".run-live-0/.export-4/a", ".lock"]:
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).write_text("left")
    with locked(tmp_path / ".run-live-0"), workspace(tmp_path, "live", resume=False) as own:
        assert own.name == ".run-live-1"
    left = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*") if path.is_file()}
    assert left == {".run-b-0/fit.npz", ".run-live-0/.export-4/a"}
    assert str(tmp_path / ".run-b-0") in caplog.text and "run-live" not in caplog.text


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_output_to_a_full_disk_is_one_message(cli, intents_file, monkeypatch, capsys):
    with Path("/dev/full").open("w") as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        with pytest.raises(SystemExit, match="2"):
            main(["check", str(intents_file), "--json"])
    assert capsys.readouterr().err.endswith("Error: No space left on device.\n")
