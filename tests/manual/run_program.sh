#!/usr/bin/env bash
# Usage: run_program.sh PROGRAM [FILE_OF_EXPECTED_OUTPUT]
set -euo pipefail

(($# > 1)) || exec "$1"
"$1" | diff --unified "$2" -
