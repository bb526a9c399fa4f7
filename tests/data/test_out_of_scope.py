import pytest

from tfshorttext.data.checks import check
from tfshorttext.data.examples import has_answer
from tfshorttext.data.options import ReadOptions
from tfshorttext.data.read import read_examples
from tfshorttext.errors import UserError

ROWS = "text,label\n怎么还款,还款\n如何还钱,还款\n讲个笑话,Other\n"


def test_the_named_label_is_read_as_out_of_scope(save):
    path, options = save("a.csv", ROWS), ReadOptions(out_of_scope_label="Other")
    assert [row.label for row in read_examples(path, options).rows] == ["还款", "还款", "oos"]
    assert list(map(has_answer, read_examples(path, options, "faq").rows)) == [True, True, False]


def test_only_the_training_data_must_have_the_label(save):
    options = ReadOptions(out_of_scope_label="other")
    lacking = read_examples(save("a.csv", ROWS), options)
    with pytest.raises(UserError, match="no row has .* 'other'. Did you mean 'Other'"):
        check(lacking)
    having = read_examples(save("b.csv", ROWS.lower()), options)
    assert check(having, lacking, lacking).labels == {"还款": 2, "oos": 1}
