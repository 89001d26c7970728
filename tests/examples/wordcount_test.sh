#!/usr/bin/env bash
# Usage: wordcount_test.sh WORDCOUNT CASE
set -euo pipefail
export LC_ALL=C

wordcount=$1
scratch=$(mktemp -d)
trap 'chmod -R u+rwx "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir input

# What `wordcount --all DIRECTORY` should print. sed ends each file with a newline.
count_with_coreutils() {
  find "$1" -type f -exec sed -s -e $'1s/^\xEF\xBB\xBF//' -e "\$a\\" {} + |
    tr -s '[:space:]' '\n' | sed '/^$/d' | cut -b 1-256 | sort >words
  uniq -c words | sort -k1,1nr -k2
  echo "$(wc -l <words) words, $(uniq words | wc -l) different"
}

# expect_output TEXT ARGUMENT...: the run succeeds, prints TEXT and logs nothing.
expect_output() {
  "$wordcount" "${@:2}" >actual 2>&1 || { cat actual && return 1; }
  diff - actual <<<"$1" | head -n 20
}

# expect_failure MESSAGE COMMAND...
expect_failure() {
  if "${@:2}" >actual 2>errors; then
    echo "This should have failed: ${*:2}"
    return 1
  fi
  grep -F -- "$1" errors || { cat errors && return 1; }
}

matches_coreutils_on_system_headers() {
  local expected counters
  expected=$(count_with_coreutils /usr/include/linux)
  (($(wc -l <words) > 100000))
  for counters in 1 7; do
    expect_output "$expected" --all --counters "$counters" /usr/include/linux
  done
}

keeps_words_whole_across_chunks() {
  seq 100000 >input/numbers
  printf 'before %0200000d after' 1 >input/long_word
  printf '%065535d end' 2 >input/space_ends_a_chunk
  printf '%065532d end' 3 >input/exactly_one_chunk
  expect_output "$(count_with_coreutils input)" --all input
}

ignores_crlf_and_byte_order_mark() {
  mkdir clean
  seq 30000 | tee clean/a >clean/b
  sed -e $'1s/^/\xEF\xBB\xBF/' -e 's/$/\r/' clean/a | tee input/a >input/b
  expect_output "$(count_with_coreutils clean)" --all input
}

skips_links_and_pipes() {
  ln -s . input/loop
  ln -s missing input/dangling
  mkfifo input/pipe
  touch input/empty
  expect_output '0 words, 0 different' input
}

lists_the_commonest_first() {
  mkdir -p input/deep/er
  printf 'c b a c' >input/first
  printf 'c\td\n' >input/deep/er/second
  expect_output $'      3 c\n      1 a\n6 words, 4 different' --top 2 input
}

reports_what_it_cannot_read() {
  mkdir input/locked
  echo readable >input/open
  echo hidden | tee input/secret >input/locked/inside
  chmod 0 input/secret input/locked
  # Root reads anything, unless it gives that up.
  local plain_user=() overrides=-dac_override,-dac_read_search
  ((EUID != 0)) || plain_user=(setpriv --bounding-set="$overrides" --inh-caps="$overrides")
  expect_failure 'cannot read "input/secret": Permission denied' "${plain_user[@]}" "$wordcount" input
  grep -F 'cannot read "input/locked": Permission denied' errors
  diff - actual <<<$'      1 readable\n1 words, 1 different'
}

rejects_bad_arguments() {
  expect_failure 'Directory does not exist: missing' "$wordcount" missing
  expect_failure 'directory is required' "$wordcount"
  expect_failure 'not in range' "$wordcount" --counters 0 input
  expect_failure 'not in range' "$wordcount" --top -1 input
}

reads_a_huge_file_in_little_memory() {
  truncate --size=256M input/one_word
  head -c 128M < <(yes 'a-rather-long-word-to-count-here') >input/many_words
  command time --format=%M --output=peak_kib "$wordcount" input >actual
  grep -F '4067203 a-rather-long-word-to-count-here' actual
  echo "Peak memory: $(<peak_kib) KiB"
  (($(<peak_kib) < 32 * 1024))
}

"$2"
