"""The hinge and the ramp under two kernels, on two moons of which some labels are flipped.

It prints their accuracy on clean data, and draws one pair of rules in two-moons.svg.
"""

import re
from pathlib import Path

import numpy as np
from sklearn.datasets import make_moons

import svmip

KERNELS = {"poly": {"gamma": 1, "coef0": 1}, "rbf": {"gamma": 2}}
DRAWS = 10


def moons(flipped: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    X, y = make_moons(100, noise=0.15, random_state=seed)
    y[:flipped] = 1 - y[:flipped]
    return X, y


def fit(name: str, kernel: str, X: np.ndarray, y: np.ndarray) -> svmip.SVMIPClassifier:
    return svmip.SVMIPClassifier(name, C=1, kernel=kernel, **KERNELS[kernel]).fit(X, y)


def plot(name: str, left: int) -> str:
    """The plot of the boundary, taken from the rule's report."""
    X, y = moons(15, 0)
    fit(name, "poly", X, y).rule_.diagnose(X, y).save_report(f"{name}.html")
    svg = re.search(
        r'<svg (viewBox="0 0 730 518".*?</svg>.*?</svg>)', Path(f"{name}.html").read_text(), re.S
    )
    return f'<svg x="{left}" width="730" height="518" {svg[1]}'


test = make_moons(5000, noise=0.15, random_state=99)
print("| Kernel | Flipped | `svm` | `svmip2` | `svmip2` is better in |")
for kernel in KERNELS:
    for flipped in (0, 15):
        hinge, ramp = (
            np.array([fit(name, kernel, *moons(flipped, k)).score(*test) for k in range(DRAWS)])
            for name in ("svm", "svmip2")
        )
        better = f"{sum(ramp > hinge)} of {DRAWS}"
        print(f"| `{kernel}` | {flipped}% | {hinge.mean():.1%} | {ramp.mean():.1%} | {better} |")

frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1460 518" width="900"'
Path("two-moons.svg").write_text(f"<svg {frame}>{plot('svm', 0)}{plot('svmip2', 730)}</svg>\n")
