import hashlib
import logging
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tfshorttext.data.datasets.catalogue import CORPORA, Corpus
from tfshorttext.data.datasets.loading import DATASETS, load_dataset
from tfshorttext.errors import UserError

DATA = Path(__file__).parents[3] / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the public data sets are not here")

PAIRS = "sentence1,sentence2,label\n怎么还款,如何还钱,1\n怎么还款,怎么借钱,0\n"

# Rows in train, dev and test; the number of training labels; one of them.
EXPECTED = {
    "afqmc": ((34334, None, 4316), 2, "1"),
    "atis": ((4478, 500, 893), 21, "atis_flight#atis_airfare"),
    "bq": ((10000, None, 10000), 2, "1"),
    "bq_pooled": ((12000, None, 8000), 2, "1"),
    "cic": ((10000, 2000, 2000), 118, "买家讨价还价"),
    "cic_8_shot": ((944, None, 2000), 118, "买家讨价还价"),
    "clinc150": ((15100, 3100, 5500), 151, "oos"),
    "duee": ((11958, None, 1498), 65, "灾害/意外-车祸"),
    "kuake_qic": ((6931, None, 1955), 11, "治疗方案"),
    "medical_qa": ((5812, 727, 727), 11, "肝病科"),
    "nlupp": ((1862, None, 209), 48, "how_long"),
    "nlupp_slots": ((1862, None, 209), 48, "how_long"),
    "powerplay11": ((471, None, 983), 59, "OFFERS_AND_REFERRALS"),
    "smp2019": ((1979, 200, 400), 48, "cookbook.QUERY"),
    "sofmattress": ((328, None, 397), 21, "EMI"),
    "thucnews": ((77629, 10000, 10000), 10, "finance"),
    "toutiao": ((39362, 4913, 4913), 15, "news_finance"),
    "trec": ((5452, None, 500), 6, "NUM"),
    "trec50": ((5452, None, 500), 50, "NUM:dist"),
}


@needs_data
@pytest.mark.parametrize("name", DATASETS)
def test_public_data_sets(name):
    sizes, count, label = EXPECTED[name]
    splits = load_dataset(name, DATA)
    assert tuple(part and len(part) for part in (splits.train, splits.dev, splits.test)) == sizes
    labels = {label for row in splits.train.rows for label in row.all_labels}
    assert len(labels) == count and label in labels


@needs_data
def test_live_traffic_that_fits_no_intent_is_out_of_scope():
    assert sum(row.label == "oos" for row in load_dataset("sofmattress", DATA).test.rows) == 166


def test_eight_rows_a_label_are_drawn_where_no_sample_is_saved(save):
    rows = (f'{{"sentence": "问题{i}", "label_des": "类{int(i < 3)}"}}\n' for i in range(30))
    content = "".join(rows)
    *_, path = (save(name, content) for name in CORPORA["cic"].files)
    labels = [row.label for row in load_dataset("cic_8_shot", path.parent).train.rows]
    assert sorted(labels) == ["类0"] * 8 + ["类1"] * 3


@needs_data
def test_the_pinned_hashes_are_those_of_the_files():
    for name, corpus in CORPORA.items():
        for file, sha256 in corpus.files.items() if corpus.url else ():
            assert hashlib.sha256((DATA / name / file).read_bytes()).hexdigest() == sha256


@pytest.fixture
def published(save, tmp_path, monkeypatch):
    """The folder that a local server publishes `bq` from."""
    save("site/样例.csv", PAIRS)
    folder = save("site/test.csv", PAIRS).parent
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    files = dict.fromkeys(("dev.csv", "test.csv"), hashlib.sha256(PAIRS.encode()).hexdigest())
    url = f"http://127.0.0.1:{server.server_port}/"
    corpus = Corpus("A bank. Research only.", files, url, remote_names={"dev.csv": "样例.csv"})
    monkeypatch.setitem(CORPORA, "bq", corpus)
    monkeypatch.setenv("TFSHORTTEXT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield folder
    server.shutdown()
    server.server_close()


def test_downloads_once_and_shows_the_terms(published, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("tfshorttext"), "propagate", True)
    with caplog.at_level(logging.INFO, "tfshorttext"):
        first = load_dataset("bq")
    assert len(first.train) == 2 and "Research only" in caplog.text
    (published / "test.csv").unlink()
    assert load_dataset("bq") == first


def test_a_changed_download_is_not_kept(published, tmp_path):
    (published / "test.csv").write_text("changed")
    with pytest.raises(UserError, match="SHA-256"):
        load_dataset("bq")
    assert [path.name for path in (tmp_path / "cache" / "bq").iterdir()] == ["dev.csv"]


def test_a_missing_download_says_what_to_do(published):
    (published / "test.csv").unlink()
    with pytest.raises(UserError, match="404.*DATA/bq/test.csv"):
        load_dataset("bq")


def test_where_to_get_the_files(tmp_path):
    with pytest.raises(UserError, match="no source.*github.com.*--data-dir"):
        load_dataset("toutiao")
    with pytest.raises(UserError, match="dev.csv: no such file"):
        load_dataset("bq", tmp_path)
    with pytest.raises(UserError, match="Choose from: afqmc"):
        load_dataset("imdb")
