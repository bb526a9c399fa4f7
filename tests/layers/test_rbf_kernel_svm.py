import keras
import numpy as np
import pytest
from keras import ops
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from tfshorttext.layers import RBFKernelSVM


@pytest.fixture(scope="module")
def fitted():
    """Noisy classes, so that over a thousand support vectors nearly cancel."""
    random = np.random.default_rng(0)
    features = random.normal(3, np.arange(1, 9), (2000, 8)).astype("float32")
    labels = features[:, 0] + random.normal(0, 2, 2000) > 3
    scaler, svc = pipeline = make_pipeline(StandardScaler(), SVC(C=10, gamma=0.1))
    pipeline.fit(features[200:], labels[200:])
    layer = RBFKernelSVM.from_arrays(
        svc.support_vectors_, svc.dual_coef_, svc.intercept_, svc.gamma, scaler.mean_, scaler.scale_
    )
    return layer, pipeline, features[:200]


def test_agrees_with_scikit_learn(fitted):
    layer, pipeline, features = fitted
    decisions = ops.convert_to_numpy(layer(features))
    np.testing.assert_allclose(decisions, pipeline.decision_function(features), atol=5e-4)
    assert not layer.trainable_weights


def test_a_row_does_not_depend_on_its_batch(fitted):
    layer, _, features = fitted
    alone = [float(layer(row[None])[0]) for row in features[:20]]
    tolerance = 1e-6 if keras.backend.backend() == "tensorflow" else 5e-4
    np.testing.assert_allclose(ops.convert_to_numpy(layer(features))[:20], alone, 0, tolerance)
