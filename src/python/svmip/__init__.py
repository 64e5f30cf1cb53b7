"""Support vector machines as LP, QP, MILP and MIQP models, with checked optima.

docs/python.md is the manual.
"""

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
from ._rule import Diagnosis, Rule
from ._training import Export, Result, Trainer, decode, export, suspects, train

__all__ = [
    "Audit",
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
    "Progress",
    "Ray",
    "Repair",
    "Result",
    "Rule",
    "SVMIPClassifier",
    "Solution",
    "SolverError",
    "SvmipWarning",
    "Trainer",
    "UnprovedWarning",
    "__version__",
    "audit",
    "convert",
    "decode",
    "diff",
    "explain",
    "export",
    "solve",
    "suspects",
    "train",
]
