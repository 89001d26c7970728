#!/usr/bin/env bash
# Usage: expect_error.sh SOURCE COMPILER [FLAG...]
set -euo pipefail

fail() {
  printf '%s\n\nFAILED: %s\n' "$output" "$1"
  exit 1
}

output=$(LC_ALL=C "${@:2}" "$1" 2>&1) && fail "it compiled"
[[ $(grep -c 'error: ' <<<"$output") == 1 ]] || fail "there should be exactly one error"
[[ $output == *'error: static assertion failed'* ]] || fail "the error should be a static_assert"

mapfile -t expected < <(sed -n 's|^// expect: ||p' "$1")
((${#expected[@]})) || fail "the case has no '// expect:' line"
for text in "${expected[@]}"; do
  [[ $output == *"$text"* ]] || fail "the output should contain: $text"
done
