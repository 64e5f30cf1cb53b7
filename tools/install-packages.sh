#!/bin/sh
# Installs the missing Debian packages of the given groups, which the cases below name.
set -eu

packages=
for group in "$@"; do
  case $group in
    build) packages="$packages g++ make cmake pkg-config coinor-libcbc-dev coinor-libcgl-dev
      coinor-libclp-dev coinor-libosi-dev coinor-libcoinutils-dev libbz2-dev liblapack-dev libfmt-dev
      libboost-test-dev libcli11-dev nlohmann-json3-dev libpugixml-dev libcsv-dev zlib1g-dev
      libeigen3-dev" ;;
    test) packages="$packages coinor-cbc coinor-clp glpk-utils parallel locales git dpkg-dev file
      sqlite3 libsvm-tools" ;;
    package) packages="$packages dpkg-dev file" ;;
    differential) packages="$packages python3-numpy" ;;
    bench) packages="$packages libsvm-tools" ;;
    fuzz) packages="$packages clang libclang-rt-dev" ;;
    lint) packages="$packages clang-format clang-tidy" ;;
    *) echo "unknown package group: $group" >&2; exit 2 ;;
  esac
done

# Elsewhere, CMake names whatever is missing.
command -v apt-get >/dev/null || exit 0

missing=
for package in $packages; do
  status=$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) || true
  case $status in installed*) ;; *) missing="$missing $package" ;; esac
done
[ -n "$missing" ] || exit 0

echo "Installing the missing packages:$missing"
sudo=
[ "$(id -u)" -eq 0 ] || sudo=sudo
$sudo apt-get update -qq
# shellcheck disable=SC2086
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends $missing
