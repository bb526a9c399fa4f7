"""Every page's examples run, on files made from the bundled sample.

Options, files and settings are checked as usual, but where a command would fit a model, it gets
one that the tests have trained already. The tutorial's test trains for real.
"""

import os
import re
import shutil
from pathlib import Path

import pytest

import tfshorttext
from manual_pages import PAGES, ROOT, ROWS, examples, task_of, write_inputs
from tfshorttext.data.datasets.loading import DATASETS
from tfshorttext.data.sample import load_sample
from tfshorttext.export.versions import list_versions

FAMILIES = {
    "classification": "fast",
    "similarity": "fast pairs",
    "slots": "slots",
    "faq": "faq",
}
TESTED_ELSEWHERE = {"docs/adding-a-model.md", "docs/tutorial.md", "CHANGELOG.md"}
TRANSLATIONS = {page: page.replace(".zh", "") for page in PAGES if ".zh." in page}
MODEL_FOLDER = re.compile(r"(?<!--out )(?<!out=\")\b(saved_models/[\w-]+)(?:/(\d+))?")


@pytest.fixture(scope="module")
def models(trained, tmp_path_factory):
    rows, out = load_sample("multilabel").train, tmp_path_factory.mktemp("labels")
    several = tfshorttext.train("fast", rows.with_rows(rows.rows[:ROWS]), out=out)
    return {task: trained(family) for task, family in FAMILIES.items()} | {"multilabel": several}


@pytest.fixture
def follow(reader, models, encoders, monkeypatch):
    def publish(task, folder):
        model, version = models[task], folder / str(len(list_versions(folder)) + 1)
        shutil.copytree(model.path, version, copy_function=os.link)
        return tfshorttext.Model(model.runner, version, model.manifest)

    def load_dataset(name, data_dir):
        assert name in DATASETS
        return load_sample(task_of(name))

    def run(settings, splits, release, *_):
        return publish(settings.spec.task, release.out)

    monkeypatch.setattr("tfshorttext.workflows.runs.run", run)
    monkeypatch.setattr("tfshorttext.export.revisions._require_working", lambda revision: None)
    monkeypatch.setattr("tfshorttext.workflows.run_data.load_dataset", load_dataset)
    monkeypatch.setattr("tfshorttext.encoders.checkpoint.hub_folder", lambda _: encoders["bert"])

    def follow_page(page, steps):
        def make_inputs(code):
            write_inputs(code, task_of(code, page))
            served = re.findall(r"/v1/models/(\w+)", code)
            named = MODEL_FOLDER.findall(" ".join([code, *(f"saved_models/{n}" for n in served)]))
            for folder, number in named:
                while len(list_versions(Path(folder))) < int(number or 1):
                    publish(task_of(folder, page), Path(folder))

        reader.before = make_inputs
        return reader.follow(steps)

    return follow_page


@pytest.mark.parametrize(
    "page",
    [own for own in PAGES if own not in {*TESTED_ELSEWHERE, *TRANSLATIONS} and examples(own)],
)
def test_the_examples_run(page, follow):
    # JioNLP takes seconds to import, and its example has a test of its own.
    follow(page, [step for step in examples(page) if "import jionlp" not in step[1]])


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("sh", "tfshorttext train fast --train a.csv --set dropuot=0.1"),
        ("sh", "tfshorttext serve saved_models/intent --prot 1"),
        ("sh", "python scripts/reproduce.py --no-such-option"),
        ("sh", "pip install '.[no-such-extra]'"),
        ("python", "tfshorttext.train('fast', 'a.csv').no_such_method()"),
    ],
)
def test_a_wrong_example_is_noticed(language, code, follow):
    with pytest.raises((AssertionError, AttributeError, tfshorttext.UserError)):
        follow("docs/new.md", [(language, code)])


@pytest.mark.parametrize(("page", "original"), TRANSLATIONS.items())
def test_a_translation_has_the_same_examples(page, original):
    def code(own):
        return [re.sub(r" *#.*", "", text) for _, text in examples(own)]

    assert code(page) == code(original) != []


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", (ROOT / page).read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [
        target for target in targets if not (ROOT / page).parent.joinpath(target).exists()
    ] == []
