"""cleanlab's rankings of wrong labels, from TF-IDF and cross-validated logistic regression.

Reads [text, second text or null, label] rows as JSON, and prints each ranking's row numbers.
"""

import json
import sys

import numpy as np
from cleanlab.rank import get_label_quality_scores
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict


def main() -> None:
    texts, seconds, labels = zip(*json.load(sys.stdin), strict=True)
    english = sum(map(str.isascii, texts)) > len(texts) / 2
    weights = TfidfVectorizer(
        analyzer="word" if english else "char", ngram_range=(1, 2), min_df=2, sublinear_tf=True
    ).fit([*texts, *filter(None, seconds)])
    features = weights.transform(texts)
    if seconds[0]:
        other = weights.transform(seconds)
        features = sparse.hstack([features.multiply(other), abs(features - other)]).tocsr()
    gold = np.unique(labels, return_inverse=True)[1]
    chances = cross_val_predict(LogisticRegression(C=10), features, gold, method="predict_proba")
    methods = "self_confidence", "normalized_margin"
    scores = {name: get_label_quality_scores(gold, chances, method=name) for name in methods}
    print(json.dumps({name: np.argsort(own).tolist() for name, own in scores.items()}))


if __name__ == "__main__":
    main()
