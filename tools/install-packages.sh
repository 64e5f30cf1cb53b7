#!/bin/sh
# Installs the missing Debian packages of the given groups, which the cases below name. Where it
# cannot, it names them and lets the build go on, since they may have come from somewhere else.
# With --check first, it installs nothing, and fails with the command that would.
set -eu

check=
packages=
libraries="g++ pkg-config coinor-libcbc-dev coinor-libcgl-dev coinor-libclp-dev coinor-libosi-dev
  coinor-libcoinutils-dev libbz2-dev liblapack-dev libfmt-dev libboost-dev libcli11-dev
  nlohmann-json3-dev libpugixml-dev zlib1g-dev libeigen3-dev libutf8proc-dev"
for group in "$@"; do
  case $group in
    --check) check=yes ;;
    libraries) packages="$packages $libraries" ;;
    build) packages="$packages $libraries make cmake libboost-test-dev" ;;
    wheel) packages="$packages $libraries python3-dev python3-venv" ;;
    roots) packages="$packages debootstrap" ;;
    test) packages="$packages coinor-cbc coinor-clp glpk-utils parallel locales git dpkg-dev file
      sqlite3 libsvm-tools" ;;
    package) packages="$packages dpkg-dev file" ;;
    testers) packages="$packages python3-numpy" ;;
    databases) packages="$packages postgresql" ;;
    slurm) packages="$packages slurmctld slurmd slurm-client munge iproute2 coinor-cbc" ;;
    venv) packages="$packages python3-venv" ;;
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
if [ -n "$check" ]; then
  # Whoever sets this has the libraries from somewhere else.
  [ -z "${PKG_CONFIG_PATH:-}" ] || exit 0
  printf 'svmip needs system packages. Install them with\n  sudo apt-get install%s\n' "$missing"
  exit 1
fi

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
