# shellcheck shell=bash disable=SC2034
# Sourced by the other scripts: where the checkout is, and how to get the packages that each of them needs.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

run_packages=(g++ cmake ninja-build libexpected-dev libfmt-dev libcli11-dev)
test_packages=("${run_packages[@]}" git time libgtest-dev libgmock-dev relacy-dev libcaf-dev)
lint_packages=("${test_packages[@]}" clang-19 clang-format-19 clang-tidy-19 shellcheck)

export CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(nproc)}

# Installs those of the named Debian packages that are missing. Without apt it can only name them.
require_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This needs your system's equivalents of these Debian packages: $*" >&2
    return
  fi

  local package missing=()
  for package in "$@"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi
  echo "Installing ${missing[*]}" >&2
  # One unreachable source fails the update, though the others may well have what is needed.
  "${apt[@]}" update >&2 </dev/null || true
  "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure PRESET [CMAKE_ARGUMENT...]
configure() {
  cmake -S "$root" --log-level=WARNING --preset "$@" >&2
}

# build PRESET [TARGET]
build() {
  cmake --build "$root/build/$1" --target "${2:-all}" >&2
}

# run_tests PRESET [CTEST_ARGUMENT...]
run_tests() {
  (cd "$root" && ctest --preset "$@")
}
