#!/bin/sh
# Installs the missing Debian packages of the given groups, which the cases below name. Where it
# cannot, it names them and lets the build go on, since they may have come from somewhere else.
set -eu

packages=
for group in "$@"; do
  case $group in
    build) packages="$packages g++ make cmake pkg-config coinor-libcbc-dev coinor-libcgl-dev
      coinor-libclp-dev coinor-libosi-dev coinor-libcoinutils-dev libbz2-dev liblapack-dev libfmt-dev
      libboost-test-dev libcli11-dev nlohmann-json3-dev libpugixml-dev zlib1g-dev
      libeigen3-dev libutf8proc-dev" ;;
    test) packages="$packages coinor-cbc coinor-clp glpk-utils parallel locales git dpkg-dev file
      sqlite3 libsvm-tools" ;;
    package) packages="$packages dpkg-dev file" ;;
    testers) packages="$packages python3-numpy" ;;
    databases) packages="$packages postgresql" ;;
    venv) packages="$packages python3-venv" ;;
    bench) packages="$packages libsvm-tools" ;;
    fuzz) packages="$packages clang libclang-rt-dev" ;;
    lint) packages="$packages clang-format clang-tidy" ;;
    *) echo "unknown package group: $group" >&2; exit 2 ;;
  esac
done

name_them() {
  echo "svmip needs these Debian packages or their equivalents, and $1, so it installs none:"
  # shellcheck disable=SC2086
  echo " " $2
  echo "tools/environment.yml lists those from conda-forge, which need no root."
  exit 0
}

# An active conda environment with Cbc in it is where the user wants the packages to come from.
[ ! -f "${CONDA_PREFIX:-/none}/lib/pkgconfig/cbc.pc" ] || exit 0
command -v apt-get >/dev/null || name_them "apt is missing" "$packages"

missing=
for package in $packages; do
  status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) || true
  case $status in installed*) ;; *) missing="$missing $package" ;; esac
done
[ -n "$missing" ] || exit 0

sudo=
if [ "$(id -u)" -ne 0 ]; then
  sudo=sudo
  sudo true 2>/dev/null || name_them "you are not root" "$missing"
fi
echo "Installing the missing packages:$missing"
# shellcheck disable=SC2086
{ $sudo apt-get update -qq &&
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing; } ||
  name_them "apt failed" "$missing"
