"""The manual's own examples work as they are written."""

import re
import sys
import types

import tfshorttext
from manual_pages import ROOT, blocks
from tfshorttext.data.examples import Example, Examples, Splits
from tfshorttext.data.read import read_examples
from tfshorttext.models import registry
from tfshorttext.reports.results import Evaluation
from tfshorttext.tasks.scoring import score
from tfshorttext.workflows.measuring import measure


def block(page, language):
    return blocks(f"docs/{page}", language)[0][1]


def test_the_added_model_registers_and_learns_from_a_small_file(tmp_path, monkeypatch):
    module = types.ModuleType("tfshorttext.models.gru_pool")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(block("adding-a-model.md", "python"), vars(module))
    added = eval(f"[{block('adding-a-model.md', 'text')}]", dict(vars(registry)))
    monkeypatch.setattr(registry, "MODELS", [*registry.MODELS, *added])
    rows = read_examples(ROOT / "tests/product/cases/shop_intents.xlsx")
    assert tfshorttext.train("gru-pool", rows, out=tmp_path).evaluate(rows)["accuracy"] > 0.8


def test_the_api_page_lists_every_public_function():
    listed = re.findall(r"^::: .*\.(\w+)$", (ROOT / "docs/api.md").read_text("utf-8"), re.MULTILINE)
    assert set(tfshorttext.__all__) - set(listed) == {"UserError", "start_tensorflow"}


def test_a_model_that_only_guesses_is_called_out(caplog):
    class Guesser:
        def evaluate(self, part):
            answers = [{"label": "a", "confidence": 0.5}] * len(part)
            return Evaluation(score(part, answers), part, answers, {})

    rows = Examples("classification", [Example(str(n), "ab"[n % 2]) for n in range(20)])
    measure(Guesser(), Splits(rows, rows), None)
    assert "hardly better than guessing" in caplog.text
