#!/usr/bin/env bash
# Builds and runs the README's first program outside the checkout.
# Usage: package_test.sh SOURCE_FOLDER BUILD_FOLDER CASE
set -euo pipefail

source=$1
build=$2
program=$build/tests/manual/README_1
simulated=$build/tests/manual/testing_1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# run_consumer CMAKE_ARGUMENT...
run_consumer() {
  cp -r "$source/tests/package/consumer" consumer
  cp "$program.cpp" consumer/main.cpp
  cp "$simulated.cpp" consumer/simulated.cpp
  cmake -S consumer -B consumer/build -DCMAKE_BUILD_TYPE= "$@"
  cmake --build consumer/build
  bash "$source/tests/manual/run_program.sh" consumer/build/consumer "$program.txt"
  bash "$source/tests/manual/run_program.sh" consumer/build/simulated "$simulated.txt"
}

# The package in ./prefix must work where it is, and without fmt.
run_with_prefix() {
  run_consumer -DCMAKE_PREFIX_PATH="$scratch/prefix" -DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON --no-warn-unused-cli
  grep "^tarry_DIR:PATH=$scratch/prefix/" consumer/build/CMakeCache.txt
  if grep -rIE '<fmt/|fmt::' prefix; then
    echo "The package exposes fmt"
    return 1
  fi
}

from_install() {
  cmake --install "$build" --prefix "$scratch/prefix"
  run_with_prefix
}

from_archive() {
  cpack --config "$build/CPackConfig.cmake" -B "$scratch/archive"
  mkdir prefix
  tar -xf archive/tarry-*.tar.gz -C prefix --strip-components=1
  run_with_prefix
}

# The repository is made here, so that uncommitted changes are tested too. The library is shared, which no other case
# covers.
from_fetch_content() {
  mkdir tarry
  cp -r "$source"/{CMakeLists.txt,bench,cmake,examples,include,src,tests} tarry
  export GIT_CONFIG_GLOBAL=/dev/null
  git -C tarry init --quiet --initial-branch=main
  git -C tarry add .
  git -C tarry -c user.name=test -c user.email=test@example.invalid commit --quiet --message=Snapshot
  run_consumer -DTARRY_URL="file://$scratch/tarry" -DBUILD_SHARED_LIBS=ON
}

"$3"
