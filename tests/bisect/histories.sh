#!/usr/bin/env bash
# The first bad commit is found past commits that cannot be tested and across merges, and the clone is left alone.
# shellcheck source=tests/bisect/repository.sh
source "$SOURCE/tests/bisect/repository.sh"
record plain.trocar

revision start
for i in 1 2 3; do revision "early$i"; done
revision crashing "" 'kill -SEGV $$'
for i in 1 2 3; do revision "broken$i"; done
revision untestable "" 'exit 125'
revision before
revision planted young=1900
revision after young=1900
revision broken4 young=1900
revision again resolution=4

# Work in progress, a hook and a sparse checkout are the user's own business.
echo mine >repo/stray
echo "exit 1" >repo/build.sh
printf '#!/bin/sh\ntouch "%s/repo/hooked"\n' "$PWD" >repo/.git/hooks/post-index-change
chmod +x repo/.git/hooks/post-index-change
git -C repo config core.sparseCheckout true
echo /nothing >repo/.git/info/sparse-checkout
untouched=$(fingerprint)
expect_culprit planted plain.trocar --good start --bad again
expect_json ".last_good == \"$(id_of before)\" and .files == [\"revision.sh\"] and .author == \"Tester\""
expect_json '.builds == (.tested | length) and (.warnings[0] | test("a later commit changes"))'
expect_json 'any(.tested[]; .verdict == "skipped" and (.reason | test("does not build: revision.sh:1: error")))'
[[ $(fingerprint) == "$untouched" ]] || fail "the clone has changed"
rm repo/stray repo/.git/hooks/post-index-change
git -C repo config core.sparseCheckout false

# Only what failed is built again.
expect_culprit planted plain.trocar --good start --bad again
expect_json '.builds == ([.tested[] | select(.reason | test("does not build"))] | length)'
# From inside the clone, up to HEAD.
mkdir repo/inner
(cd repo/inner && expect_exit 0 "$(git rev-parse planted) is the first bad" bisect ../../plain.trocar --good :/before)
rm -r repo/inner

expect_exit 1 "nothing to find" bisect plain.trocar --repo repo --good start --bad before
expect_exit 125 "does not build" bisect plain.trocar --repo repo --good broken1 --bad after
expect_exit 125 "--bad $(id_of untestable | cut -c 1-10) cannot" \
    bisect plain.trocar --repo repo --good start --bad untestable

# A crash is what is looked for only if the bad revision has it.
expect_culprit crashing plain.trocar --good start --bad crashing
expect_json '.step == 1 and (.failure | test("crashed")) and .pass == null'
revision hanging "" 'trap "" TERM; sleep 600'
revision crashing2 "" 'kill -SEGV $$'
revision hidden young=1900
expect_exit 1 "took over 3 s" bisect plain.trocar --repo repo --good again --bad hidden --timeout 3 --json
expect_json ".commit == \"$(id_of hidden)\" and (.found | not) and .pass != null"
expect_json "(.suspects | sort) == ([\"$(id_of hanging)\", \"$(id_of crashing2)\", \"$(id_of hidden)\"] | sort)"

# fork ─ trunk ─ merged
#    └─ side ─ twist ─┘
merge() { git -C repo merge -q --no-commit -s ours "$1" 2>/dev/null; }
revision fork
git -C repo checkout -q -b branch
revision side
revision twist young=1900
git -C repo checkout -q main
revision trunk
merge twist
revision merged young=1900
for good in fork trunk; do expect_culprit twist plain.trocar --good $good --bad merged; done
expect_culprit twist plain.trocar --good trunk --bad twist

# This branch differs from the good revision only by being older, so it is the merge that brings the change.
git -C repo checkout -q -b other fork
revision mended shift=0.003
merge side
revision clash young=1900
expect_culprit clash plain.trocar --good mended --bad clash
expect_json '.warnings[0] | test("that commit merges")'
expect_exit 2 "branch from" bisect plain.trocar --repo repo --good mended --bad twist
