"""Copies a wheel's libraries into it with auditwheel, and lists their licences.

python repair_wheel.py WHEEL FOLDER
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

# A header of each library that is compiled in.
HEADERS = [
    "CLI/CLI.hpp",
    "boost/version.hpp",
    "eigen3/Eigen/Core",
    "nlohmann/json.hpp",
]
BINDINGS = """== nanobind, with the robin-map that it includes ==

nanobind is by Wenzel Jakob, under the BSD 3-Clause licence, and robin-map is by Thibaut
Goetghebuer-Planchon, under the MIT licence. See https://github.com/wjakob/nanobind.
"""
# With auditwheel's own launcher, the program finds its libraries only where /proc is mounted.
LAUNCHER = """#!python
import os, sys, sysconfig
folder = os.path.join(sysconfig.get_path("platlib"), "svmip.scripts")
os.execve(os.path.join(folder, "svmip"), sys.argv, {**os.environ, "LD_ORIGIN_PATH": folder})
"""


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True).strip()


def licence_of(path: str) -> tuple[str, str]:
    """The system package that has this file, and its terms."""
    if shutil.which("dpkg"):
        # Some packages list /lib for /usr/lib.
        package = output_of("dpkg", "--search", "*" + path.removeprefix("/usr")).split(":")[0]
        return package, Path(f"/usr/share/doc/{package}/copyright").read_text()
    package = output_of("rpm", "--query", "--file", path, "--queryformat", "%{NAME}")
    files = output_of("rpm", "--query", "--licensefiles", package).split()
    terms = [Path(each).read_text() for each in files if Path(each).is_file()]
    return package, "\n".join([output_of("rpm", "-q", "--qf", "%{LICENSE}", package), *terms])


def origin_of(bundled: Path, linked: str) -> str:
    """auditwheel puts a hash into the name of each library that it copies."""
    stem = re.escape(bundled.name.rsplit("-", 1)[0])
    found = re.search(rf"=> (\S*/{stem}[-.]\S*)", linked)
    if found is None:
        sys.exit(f"{bundled.name} is in the wheel, but its origin and so its licence are unknown")
    return str(Path(found[1]).resolve())


def main() -> None:
    wheel, folder = map(Path, sys.argv[1:])
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        python = sys.executable, "-m"
        output_of(*python, "wheel", "unpack", wheel, "--dest", work / "plain")
        linked = output_of("ldd", next(work.glob("plain/*/svmip/_core*.so")))
        output_of(*python, "auditwheel", "repair", wheel, "--wheel-dir", work)
        output_of(*python, "wheel", "unpack", next(work.glob("*.whl")), "--dest", work / "whole")
        root = next(work.glob("whole/*"))
        next(root.glob("*.data/scripts/svmip")).write_text(LAUNCHER)
        files = [origin_of(library, linked) for library in root.glob("svmip.libs/*")]
        licences = dict(map(licence_of, [*files, *(f"/usr/include/{name}" for name in HEADERS)]))
        parts = [f"== {package} ==\n\n{terms}" for package, terms in sorted(licences.items())]
        listing = next(root.glob("*.dist-info")) / "licenses/BUNDLED"
        listing.write_text("\n".join([*parts, BINDINGS]))
        # Debian's terms refer to its copies of the common licences.
        for common in set(re.findall(r"/usr/share/common-licenses/[\w.+-]*\w", "".join(parts))):
            shutil.copy(common, listing.parent)
        print(output_of(*python, "wheel", "pack", root, "--dest-dir", folder))


if __name__ == "__main__":
    main()
