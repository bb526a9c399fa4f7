import pytest

from tfshorttext.data.read.wordlists import read_dictionary, read_words


@pytest.mark.parametrize(
    "lines",
    [
        "new york|terminal 2|vitamin c|gate 5 b|route 66",
        "terminal 2",
        "小米 14|华为|荣耀|iPhone 15|小米 14 pro",
        "北京|terminal 2|维生素 c",
    ],
)
def test_plain_entries_stay_whole(save, lines):
    assert read_words(save("w.txt", lines.replace("|", "\n"))) == lines.split("|")


@pytest.mark.parametrize(
    "lines, words",
    [
        ("花呗|| 余额宝 3 n ", "花呗|余额宝"),
        ("云计算 5|李小福 2|iPhone 30", "云计算|李小福|iPhone"),
        ("凯特琳 nz|台中|Edu Trust认证 2000", "凯特琳|台中|Edu Trust认证"),
        ("旭川 9 ns|terminal 2|new york|san jose 3 ns", "旭川|terminal 2|new york|san jose"),
        ("花呗 10 product|借呗 10 product", "花呗|借呗"),
        ("terminal 2\t30|小米 14\t1", "terminal 2|小米 14"),
    ],
)
def test_counts_and_tags_are_no_part_of_a_word(save, lines, words):
    assert read_words(save("w.txt", lines.replace("|", "\r\n"))) == words.split("|")


def test_a_dictionary_keeps_its_counts(save):
    path = save("w.txt", "旭川 1024 ns\n小樽 ns 7\n钏路\t30\n花呗 nz\n借呗\n", "gbk")
    assert read_dictionary(path) == ["旭川 1024", "小樽 7", "钏路 30", "花呗", "借呗"]
