import numpy as np
from sklearn.datasets import load_digits
from sklearn.utils.estimator_checks import parametrize_with_checks

from ostensive.learning.estimator import DiscriminantClassifier


@parametrize_with_checks([DiscriminantClassifier()])
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


def test_partial_fit_takes_classes_that_were_never_announced():
    pixels, digits = load_digits(return_X_y=True)
    taught = np.arange(len(digits)) < 1000
    classifier = DiscriminantClassifier()
    for part in digits >= 5, digits < 5:
        classifier.partial_fit(pixels[taught & part], digits[taught & part])
    assert classifier.classes_.tolist() == list(range(10))
    assert classifier.score(pixels[~taught], digits[~taught]) > 0.93


def test_knows_what_it_was_not_taught():
    pixels, digits = load_digits(return_X_y=True)
    pixels = pixels - pixels[:1000].mean(axis=0)
    taught = (np.arange(len(digits)) < 1000) & (digits < 5)
    known = DiscriminantClassifier().fit(pixels[taught], digits[taught]).is_known(pixels[1000:])
    assert known[digits[1000:] < 5].mean() > 0.85
    assert known[digits[1000:] >= 5].mean() < 0.55
