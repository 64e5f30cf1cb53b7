#!/bin/sh
# Builds and tests svmip in a new conda-forge environment: test-conda.sh FOLDER
# The Python package is installed as a user would, from a wheel of the last commit.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "$1"
folder=$(cd "$1" && pwd)

if [ "${CONDA_PREFIX:-}" != "$folder/env" ]; then
  rm -rf "$folder/env"
  micromamba create --yes --quiet --prefix "$folder/env" --file "$source/tools/environment.yml"
  exec micromamba run --prefix "$folder/env" sh "$0" "$folder"
fi

make -C "$source" test BUILD="$folder/gcc" CMAKE_FLAGS=-DSVMIP_WERROR=ON
# The round trips through other solvers take longest, and owe least to the compiler.
make -C "$source" test BUILD="$folder/clang" CTEST_FLAGS='-E real_solvers' \
  CMAKE_FLAGS='-DSVMIP_WERROR=ON -DCMAKE_CXX_COMPILER=clang++'

cd "$folder"
rm -rf wheels
python -m pip wheel --no-build-isolation --no-index --no-deps --wheel-dir wheels "git+file://$source"
python -m pip install --no-index wheels/svmip-*.whl
PATH="$folder/gcc/bin:$PATH" python -B -m pytest "$source/tests/python"
