"""The column names that people use, in English and Chinese."""

import re
import unicodedata
from itertools import product


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TEXTS = _words(
    "texts sentence sentences utterance utterances query queries question questions message msg "
    "content title input review comment tweet headline phrase prompt example data q sent userquery "
    "userinput usermessage 句子 语句 問題 问题 问句 問句 提问 问 问法 内容 內容 标题 標題 消息 "
    "评论 评论内容 语料 话术 用户问题 客户问题 用户输入 用户问 用户提问 用户问法 文本内容 "
    "问题描述 问题内容 标准问 标准问题 查询 utt"
)
_STEMS = _words("text sentence sent s question q query 文本 句子 语句 问题 问句 問題")


def _numbered(endings: str) -> frozenset[str]:
    return frozenset(stem + ending for stem, ending in product(_STEMS, endings))


# For each role, tiers of names: `label` wins over `category`, and two of one tier are ambiguous.
NAMES: dict[str, tuple[frozenset[str], ...]] = {
    "text": (_numbered("1a一") | {"premise"}, _words("text 文本"), _TEXTS),
    "text_b": (_numbered("2b二") | _words("hypothesis textpair candidate 候选问题"),),
    "label": (
        _words("label labels intent intents cats 标签 標籤 標簽 意图 意圖"),
        _words(
            "category categories class classes target topic department sentiment tag tags "
            "labelname labeltext intentname intentlabel isduplicate duplicate match ismatch "
            "similar issimilar similarity 类别 類別 分类 分類 类目 科室 主题 情感 标注 意图名称 "
            "意图标签 意图类别 意图分类 分类标签 类别标签 问题类型 问题分类 问题类别 是否相似 "
            "是否匹配 是否相同 相似 匹配 相似度"
        ),
        _words("type domain labelid 类型 類型 领域"),
    ),
    "answer": (
        _words("answer answers reply response 答案 回答 回复 回覆 答复 答 标准答案 标准回答"),
    ),
    "spans": (_words("spans entities slots nertags slotlabels slottags bio 实体 槽位"),),
    "tokens": (_words("tokens words"),),
    "id": (_words("id idx index uid guid qid 序号 编号 序號 編號"),),
}
# Failing those, a name that only hints at the role, such as `question_text` or 业务类别.
_HINTS = {
    "text": re.compile("((?<!con)text|sentence|question|query|utterance|文本|句|问题|内容)$"),
    "label": re.compile("(label|intent|category|class|标签|意图|类别|分类)$"),
    "answer": re.compile("(answer|答案|回答|回复)$"),
}
# Other wordings of a row's text, such as 相似问题2 or `Alternative question 1`.
_WORDINGS = re.compile(
    "(paraphrases?|variants?|variations?|alternatives?|wordings?|phrasings?|patterns"
    "|(similar|sim|alt|alternat(e|ive)|other|extended|extra|training)"
    "(questions?|quer(y|ies)|sentences?|texts?|phrases?|phrasings?|wordings?|q)"
    "|(相似|相近|类似|類似|扩展|擴展|拓展|扩充|同义|同義|泛化|其他|其它)(问|問|问题|問題|问法|問法|问句|说法|句)"
    r"(列表)?)[\d一二三四五六七八九十]*"
)
_NUMBERED_TEXT = re.compile(rf"({'|'.join(_STEMS)}|utterance|example|问法|問法|说法|例句)\d+")
# What the parts of a data set are called.
PARTS = {
    **dict.fromkeys(("train", "training", "训练", "训练集"), "train"),
    **dict.fromkeys(("dev", "devel", "val", "valid", "validation", "验证", "验证集"), "dev"),
    **dict.fromkeys(("test", "testing", "测试", "测试集"), "test"),
}
_KNOWN = frozenset().union(*(tier for tiers in NAMES.values() for tier in tiers))


def plain(name: str) -> str:
    """A name without case, width, spaces or punctuation: `Text_A` is `texta`."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name).casefold())


def usual(name: str) -> str:
    """A name without its remark: `问题（必填）` is `问题`."""
    return plain(re.split(r"(?<=.)[(（]", name[:100])[0])


def is_known(name: str) -> bool:
    return usual(name) in _KNOWN or is_wording(name)


def is_wording(name: str) -> bool:
    return bool(_WORDINGS.fullmatch(usual(name)))


def is_numbered_text(name: str) -> bool:
    return bool(_NUMBERED_TEXT.fullmatch(usual(name)))


def named(role: str, columns: list[str]) -> list[int]:
    """The columns that bear the best name present for a role."""
    names = [usual(column) for column in columns]
    matches = ([i for i, name in enumerate(names) if name in tier] for tier in NAMES[role])
    hinted = [i for i, name in enumerate(names) if role in _HINTS and _HINTS[role].search(name)]
    return next(filter(None, matches), hinted)
