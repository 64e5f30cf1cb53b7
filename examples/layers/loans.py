"""The table that these examples share, and what an applicant may change."""

import numpy as np
import pandas as pd

random = np.random.default_rng(1)
X = pd.DataFrame(
    {
        "income": random.normal(5, 1, 24).round(1),
        "debt": random.normal(2, 1, 24).round(1),
        "home": random.choice(["own", "rent"], 24),
    }
)
y = X["income"] - 2 * X["debt"] + (X["home"] == "own") + random.normal(0, 0.5, 24) > 1.5

# An applicant who is refused, by feature, and the cost of a unit of change in each.
APPLICANT = {"income": 4.0, "debt": 3.0, "home=own": 0.0, "home=rent": 1.0}
EFFORT = {"income": 1.0, "debt": 2.0, "home=own": 0.4, "home=rent": 0.4}
