"""The base install does the main job, and a feature that lacks its extra says how to get it."""

import ast
import configparser
import re
import sys
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import tfshorttext
from tfshorttext.data.read import read_examples
from tfshorttext.encoders.checkpoint import open_checkpoint
from tfshorttext.encoders.presets import is_preset_name
from tfshorttext.errors import UserError
from tfshorttext.reports.results import Predictions
from tfshorttext.serving.remote import connect

SOURCE = Path(tfshorttext.__file__).parent
SETUP = configparser.ConfigParser()
SETUP.read(Path(__file__).parents[1] / "setup.cfg")
# The files that are imported only once their extra has been found.
BEHIND_AN_EXTRA = {"serving/preview/app.py", "serving/preview/server.py", "serving/remote/grpc.py"}


def test_importing_a_module_needs_no_extra():
    base = set(re.findall(r"^[\w-]+", SETUP["options"]["install_requires"], re.MULTILINE))
    base |= {"protobuf", "tensorflow-cpu"}
    providers, needing = packages_distributions(), set()
    for file in SOURCE.rglob("*.py"):
        for node in ast.parse(file.read_text("utf-8")).body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                module = getattr(node, "module", node.names[0].name).partition(".")[0]
                names = {name.lower().replace("_", "-") for name in providers.get(module, ())}
                if module not in {*sys.stdlib_module_names, "tfshorttext"} and not names & base:
                    needing.add(file.relative_to(SOURCE).as_posix())
    assert needing == BEHIND_AN_EXTRA


@pytest.mark.parametrize(
    ("module", "extra", "use"),
    [
        ("pandas", "pandas", lambda _: Predictions([], {}).to_frame()),
        ("pyarrow", "parquet", read_examples),
        ("keras_hub", "keras-hub", lambda _: open_checkpoint("bert_base_zh")),
        ("keras_hub", "keras-hub", lambda _: open_checkpoint("kaggle://keras/bert/keras/x")),
        ("tensorflow_serving", "grpc", lambda _: connect("grpc://127.0.0.1:1/intent")),
    ],
)
def test_a_missing_extra_is_one_line_with_its_command(module, extra, use, tmp_path, monkeypatch):
    (tmp_path / "rows.parquet").write_bytes(b"PAR1")
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(UserError, match=rf"^[^\n]*: pip install 'tfshorttext\[{extra}\]'$"):
        use(tmp_path / "rows.parquet")
    assert extra in SETUP["options.extras_require"]


def test_other_mistakes_are_not_blamed_on_an_extra(monkeypatch):
    for module in ("pandas", "keras_hub"):
        monkeypatch.setitem(sys.modules, module, None)
    assert not is_preset_name("my_encoder")
    with pytest.raises(UserError, match="not a dict"):
        read_examples({"text": ["你好"]})
