"""How scores relate to being right: calibration, and precision against coverage."""

import numpy as np

CALIBRATION_BINS = 15
CURVE_POINTS = 50


def calibration(confidence: np.ndarray, right: np.ndarray) -> list[dict[str, float]]:
    """Mean confidence and share right in each equal-width bin that holds rows."""
    bins = np.digitize(confidence, np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1], right=True)
    return [
        {
            "confidence": float(confidence[inside].mean()),
            "accuracy": float(right[inside].mean()),
            "rows": int(inside.sum()),
        }
        for inside in (bins == number for number in np.unique(bins))
    ]


def calibration_error(confidence: np.ndarray, right: np.ndarray) -> float:
    """Expected calibration error: the bins' gaps, weighted by their rows."""
    bins = calibration(confidence, right)
    return sum(b["rows"] * abs(b["confidence"] - b["accuracy"]) for b in bins) / len(right)


def precision_coverage(scores: np.ndarray, right: np.ndarray) -> list[dict[str, float]]:
    """What acting only on rows that score at least a threshold gives, highest threshold first."""
    shares = np.arange(CURVE_POINTS) / CURVE_POINTS
    thresholds = np.unique(np.quantile(scores, shares, method="higher"))[::-1]
    return [
        {
            "threshold": float(threshold),
            "precision": float(right[scores >= threshold].mean()),
            "coverage": float((scores >= threshold).mean()),
        }
        for threshold in thresholds
    ]
