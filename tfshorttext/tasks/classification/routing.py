"""Choose, on held-out rows, which messages reach a cascade's encoder and how much it counts."""

import numpy as np

from tfshorttext.tasks.cascading import Routing, blends, lowest_safe
from tfshorttext.tasks.classification.confidence import Verdict

# What the first stage's own answers may cost: in accuracy, against the encoder's, and as a
# share of the out-of-scope rows that the encoder flags.
_ACCURACY_LOST, _FLAGS_LOST = 0.001, 0.01
# However well the held-out rows went, a less confident answer is checked.
_LEAST_SURE = 0.8


def choose_routing(
    quick: Verdict, slow: Verdict, gold: np.ndarray, outside: np.ndarray, in_scope: np.ndarray
) -> Routing:
    """`gold` is -1 for a label that training lacks, and `outside` flags the out-of-scope rows."""
    rows, scored = np.arange(len(gold)), (gold >= 0) & ~outside
    confidence = quick.scores[rows, quick.best]
    regrets = ((slow.best == gold).astype(int) - (quick.best == gold)) * scored
    caught, trusted = outside & slow.out_of_scope, ~quick.out_of_scope
    sure = max(
        _LEAST_SURE,
        lowest_safe(confidence, regrets * trusted, _ACCURACY_LOST * scored.sum()),
        lowest_safe(confidence, caught & trusted, _FLAGS_LOST * caught.sum()),
    )
    sent = ~trusted | (confidence < sure)
    share, sent = float(sent.mean()), sent & scored

    def log_loss(routing: Routing) -> float:
        return -np.log(routing.blend(quick.scores, slow.scores)[sent, gold[sent]] + 1e-9).sum()

    def hits(routing: Routing) -> int:
        scores = np.where(in_scope, routing.blend(quick.scores, slow.scores), -1)
        return np.sum(scores[sent].argmax(axis=1) == gold[sent])

    choices = blends(sure, share)
    return min((own for own in choices if hits(own) >= hits(choices[-1])), key=log_loss)
