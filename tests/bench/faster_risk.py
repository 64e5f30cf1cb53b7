"""FasterRisk's card for a table, with an item for each level and each of eleven quantiles.

    faster_risk.py TRAIN TEST

It prints the test AUC, the Brier score and the seconds as JSON. The label is the last column.
"""

import json
import sys
import time

import numpy as np
import pandas as pd
from fasterrisk.fasterrisk import RiskScoreClassifier, RiskScoreOptimizer
from sklearn.metrics import brier_score_loss, roc_auc_score

QUANTILES = [0.05, *np.arange(1, 10) / 10, 0.95]


def items(table: pd.DataFrame, train: pd.DataFrame) -> np.ndarray:
    """A missing number counts as the median, and has an item of its own."""
    columns = []
    for name in train.columns[:-1]:
        known = train[name].dropna()
        if not pd.api.types.is_numeric_dtype(known):
            columns += [table[name] == level for level in sorted(known.unique())]
            continue
        cuts = known.quantile(QUANTILES, interpolation="higher").unique()
        cuts = known.unique() if known.nunique() <= 12 else cuts
        columns += [table[name].fillna(known.median()) >= cut for cut in cuts if cut > known.min()]
        if len(known) < len(train):
            columns.append(table[name].isna())
    return np.column_stack(columns).astype(float)


def main() -> None:
    train, test = (pd.read_csv(path, na_values=["?"]) for path in sys.argv[1:3])
    train = train.dropna(axis="columns", how="all")
    x, new_x = items(train, train), items(test, train)
    varies = x.std(axis=0) > 0
    start = time.monotonic()
    search = RiskScoreOptimizer(X=x[:, varies], y=2.0 * train.iloc[:, -1].to_numpy() - 1, k=5)
    search.optimize()
    seconds = time.monotonic() - start
    risks = RiskScoreClassifier(*search.get_models(0)).predict_prob(new_x[:, varies])
    y = test.iloc[:, -1]
    print(json.dumps([roc_auc_score(y, risks), brier_score_loss(y, risks), seconds]))


if __name__ == "__main__":
    main()
