"""The library's errors as exceptions, and its notices as warnings."""

import inspect
import re
import warnings
from collections.abc import Mapping
from typing import Any

from sklearn.exceptions import ConvergenceWarning


class Error(Exception):
    """The base of all that svmip raises. The message gives the place, the cause and the remedy."""

    def __str__(self) -> str:
        return in_python(super().__str__())


class InputError(Error, ValueError):
    """A bad parameter, or a solver that is missing."""


class DataError(InputError):
    """Examples that cannot be used as they are."""


class FileError(InputError, OSError):
    """A file that cannot be read or written, or whose format is broken."""


class CheckError(Error):
    """A solution that does not satisfy the model that it is said to solve."""


class SolverError(Error, RuntimeError):
    """A solver that broke, or a fit that ended without a rule."""


class SvmipWarning(UserWarning):
    """Something that you should know, though the work went on."""


class UnprovedWarning(SvmipWarning, ConvergenceWarning):  # type: ignore[misc]
    """The result is feasible and checked, but was not proved optimal."""


def error_for(code: str) -> type[Error]:
    kinds: dict[str, type[Error]] = {
        "bad-request": InputError,
        "bad-data": DataError,
        "bad-file": FileError,
        "check-failed": CheckError,
        "solver-failed": SolverError,
    }
    return kinds.get(code, Error)


def in_python(text: str) -> str:
    """With the program's commands as this package's functions."""
    return re.sub(r"'svmip (tune|suspects|convert|solve|explain|audit)'", r"svmip.\1", text)


def _warn(text: str, category: type[SvmipWarning]) -> None:
    """Blames the first caller outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(text, category, stacklevel=level)


def show_notices(record: Mapping[str, Any]) -> list[str]:
    """Warns of each of a record's notices and of a missing proof, and returns the texts."""
    pairs = zip(record["warning_codes"], record["warnings"], strict=True)
    notices = [(code, in_python(text)) for code, text in pairs]
    if record.get("status") == "feasible" and "out-of-reach" not in dict(notices):
        bound = "no bound" if record["bound"] is None else f"a bound of {record['bound']:.8g}"
        text = f"not proved optimal: the objective is {record['objective']:.8g}, with {bound}"
        notices.append(("unproved", f"{text} (stopped: {record['stopped']})"))
    for code, text in notices:
        _warn(text, UnprovedWarning if code in ("unproved", "out-of-reach") else SvmipWarning)
    return [text for _, text in notices]
