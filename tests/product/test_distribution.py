"""Training on two devices, and on two workers, matches training in one process."""

import json
import socket
import time
from pathlib import Path

import pytest

import tfshorttext
from tfshorttext.export.manifest import read_manifest
from tfshorttext.export.unsaved import PipelineRunner
from tfshorttext.export.versions import list_versions
from tfshorttext.models.registry import find_model
from tfshorttext.tasks.settings import resolve
from tfshorttext.workflows.runs import fit_model
from train_three_tasks import SETTINGS, splits_of

pytestmark = pytest.mark.xdist_group("distribution")

SCRIPT = (str(Path(__file__).parents[1] / "train_three_tasks.py"),)
HEADLINES = {"classification": "accuracy", "similarity": "auc", "slots": "slot_f1"}


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    def score(task):
        settings, splits = (
            resolve(find_model("fast", task), "default", SETTINGS[task]),
            splits_of(task),
        )
        pipeline, record, _ = fit_model(settings, splits, tmp_path_factory.mktemp("alone"))
        return tfshorttext.Model(PipelineRunner(pipeline), None, record).evaluate(splits.test)

    return {task: score(task)[name] for task, name in HEADLINES.items()}


def scores(out):
    assert all(len(list_versions(out / task)) == 1 for task in HEADLINES)
    recorded = {task: read_manifest(out / task / "1")["metrics"]["test"] for task in HEADLINES}
    return {task: recorded[task][name] for task, name in HEADLINES.items()}


def start_workers(launch, out):
    with socket.create_server(("127.0.0.1", 0)) as a, socket.create_server(("127.0.0.1", 0)) as b:
        cluster = {"worker": [f"127.0.0.1:{listener.getsockname()[1]}" for listener in (a, b)]}
    configs = ({"cluster": cluster, "task": {"type": "worker", "index": i}} for i in (0, 1))
    return [launch(out, module=SCRIPT, env={"TF_CONFIG": json.dumps(c)}) for c in configs]


def test_two_devices(launch, tmp_path, alone):
    process = launch(tmp_path, 2, module=SCRIPT)
    output, errors = process.communicate()
    assert process.returncode == 0, errors
    assert output.split() == ["MirroredStrategy", "2"]
    assert scores(tmp_path) == pytest.approx(alone, abs=0.07)


def test_two_workers_resume_after_one_is_killed(launch, tmp_path, alone):
    chief, other = start_workers(launch, tmp_path)
    while not any(tmp_path.glob("classification/.run-*/*.npz")):
        assert chief.poll() is None, chief.communicate()[1]
        time.sleep(0.01)
    # A scheduler restarts the whole job when one of its workers dies.
    for worker in (other, chief):
        worker.kill()
        worker.wait()

    chief, other = start_workers(launch, tmp_path)
    (output, errors), (_, other_errors) = chief.communicate(timeout=500), other.communicate()
    assert (chief.returncode, other.returncode) == (0, 0), errors + other_errors
    assert output.split() == ["CollectiveAllReduceStrategy", "2"]
    assert "Resuming after step" in errors and "Resuming after step" in other_errors
    assert scores(tmp_path) == pytest.approx(alone, abs=0.07)
