"""Support vector machines as LP, QP, MILP and MIQP models, with checked optima.

docs/python.md is the manual.
"""

from ._blocks import Block, BlockRow
from ._classifier import SVMIPClassifier
from ._core import version as __version__
from ._errors import (
    CheckError,
    DataError,
    Error,
    FileError,
    InputError,
    SolverError,
    SvmipWarning,
    UnprovedWarning,
)
from ._files import (
    Audit,
    Condition,
    Conflict,
    Explanation,
    ModelSize,
    Ray,
    Repair,
    Solution,
    audit,
    convert,
    diff,
    explain,
    solve,
)
from ._keywords import Progress
from ._open_model import OpenModel
from ._rule import Diagnosis, Rule, Scorecard
from ._scorecard import scorecard
from ._training import Export, Result, Trainer, decode, export, suspects, train
from ._tuning import Tuning, tune

__all__ = [
    "Audit",
    "Block",
    "BlockRow",
    "CheckError",
    "Condition",
    "Conflict",
    "DataError",
    "Diagnosis",
    "Error",
    "Explanation",
    "Export",
    "FileError",
    "InputError",
    "ModelSize",
    "OpenModel",
    "Progress",
    "Ray",
    "Repair",
    "Result",
    "Rule",
    "SVMIPClassifier",
    "Scorecard",
    "Solution",
    "SolverError",
    "SvmipWarning",
    "Trainer",
    "Tuning",
    "UnprovedWarning",
    "__version__",
    "audit",
    "convert",
    "decode",
    "diff",
    "explain",
    "export",
    "scorecard",
    "solve",
    "suspects",
    "train",
    "tune",
]
