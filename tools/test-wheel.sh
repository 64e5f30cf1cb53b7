#!/bin/sh
# Installs the wheels into fresh Debian roots that have no compiler: test-wheel.sh WHEELS FOLDER
# It needs root. Debian 12 has Python 3.11 and gets the oldest dependencies that svmip allows, and
# Debian 13 has Python 3.13 and gets the newest. A root that has been made is used again.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd)

for release in bookworm trixie; do
  root=$2/$release
  if [ ! -e "$root/.made" ]; then
    rm -rf "$root" && mkdir -p "$root"
    debootstrap --variant=minbase --include=python3-venv "$release" "$root" > "$root.log"
    touch "$root/.made"
  fi
  rm -rf "$root/work" && mkdir -p "$root/work/wheels"
  cp "$1"/svmip-*.whl "$root/work/wheels"
  cp -r "$source/tests" "$source/examples" "$root/work"
  sed -n '/^```python/,/^```$/p' "$source/README.md" | grep -v '^```' > "$root/work/readme.py"
  grep -A2 '^svmip generate' "$source/README.md" > "$root/work/readme.sh"
  wanted=$(sed -n '/^dependencies/,/^]/p' "$source/pyproject.toml" | grep -o '[a-z-]*>=[0-9.]*')
  [ $release = trixie ] && version=3.13 || version=3.11 wanted=$(echo "$wanted" | sed 's/>=/==/')
  # shellcheck disable=SC2086
  python3 -m pip download --quiet --dest "$root/work/wheels" --python-version $version \
    --only-binary :all: --platform manylinux_2_28_x86_64 --platform manylinux2014_x86_64 $wanted pytest
  chroot "$root" /usr/bin/env -i PATH=/usr/bin /bin/sh -ec '
    cd /work
    ! command -v cc
    python3 -m venv env && . env/bin/activate
    pip install --quiet --no-index --find-links wheels svmip pytest
    pip list --format freeze
    python readme.py
    sh -e readme.sh
    python -m pytest -q --capture sys -o log_file=pytest.log tests/python
  '
done
