"""CRFsuite as a slot tagger, with the usual features of a token and its neighbours."""

import re
from pathlib import Path
from typing import Any

import pycrfsuite

from peers.cheap import TOKEN
from timing import Result, Work, clock_for, measure, megabytes, serve

find_tokens = re.compile(TOKEN).finditer


def features(tokens: list[re.Match[str]]) -> list[list[str]]:
    words = ["<", "<", *(token[0].lower() for token in tokens), ">", ">"]
    return [
        [
            "bias",
            f"w={word}",
            f"prefix={word[:3]}",
            f"suffix={word[-3:]}",
            f"digits={word.isdigit()}",
            f"-2={second_last}",
            f"-1={last}",
            f"+1={following}",
            f"+2={second}",
            f"-1w={last} {word}",
            f"w+1={word} {following}",
        ]
        for second_last, last, word, following, second in zip(
            *(words[shift:] for shift in range(5)), strict=False
        )
    ]


def tag_of(token: re.Match[str], spans: list[Any]) -> str:
    for name, start, end in spans:
        if start < token.end() and token.start() < end:
            return f"{'I' if start < token.start() else 'B'}-{name}"
    return "O"


def tagger(work: Work) -> Result:
    started, file = clock_for(work)(), Path(work["out"], "model.crfsuite")
    # Passive-aggressive updates train in a fraction of the time that L-BFGS takes.
    trainer = pycrfsuite.Trainer("pa", {"max_iterations": 15}, verbose=False)
    for text, spans in zip(*work["train"].values(), strict=True):
        tokens = list(find_tokens(text))
        trainer.append(features(tokens), [tag_of(token, spans) for token in tokens])
    trainer.train(str(file))
    cost = {"train_seconds": clock_for(work)() - started, "megabytes": megabytes(file)}
    model = pycrfsuite.Tagger()
    model.open(str(file))

    def slots(text: str) -> list[Any]:
        tokens, spans, last = list(find_tokens(text)), list[Any](), "O"
        for token, tag in zip(tokens, model.tag(features(tokens)), strict=True):
            if tag[0] == "I" and tag[2:] == last[2:]:
                spans[-1][2] = token.end()
            elif tag != "O":
                spans.append([tag[2:], *token.span()])
            last = tag
        return spans

    return cost | measure(lambda texts: list(map(slots, texts)), work)


if __name__ == "__main__":
    serve({"tagger": tagger})
