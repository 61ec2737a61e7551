#!/usr/bin/env bash
# What a sweep refuses, and what it keeps when it cannot write.
# shellcheck source=tests/sweep/support.sh
source "$SOURCE/tests/sweep/support.sh"

refused() {
    local words=$1
    shift
    expect_exit 2 "$words" sweep drop.lua -o never "$@"
    [[ ! -e never ]] || fail "sweep $* made its folder"
}
expect_exit 2 "a folder is needed" sweep drop.lua
expect_exit 2 "No such file" sweep missing.lua -o never
echo "wait(" >broken.lua
expect_exit 2 "broken.lua:2:" sweep broken.lua -o never
refused "did you mean 'young'" --set yung=1,2
refused "name=value,value" --set young
refused "listed twice" --set young=1,2,1
refused "given twice" --set young=1 --set young=2
for seeds in "" x -1 3..1 1.. 1...3 "1," 1.5 99999999999999999999; do refused "--seeds takes" --seeds "$seeds"; done
refused "2 is listed twice" --seeds 1..3,2
refused "1000000 runs at most" --seeds 0..9223372036854775807
refused "1000000 runs at most" --seeds 1..600000 --set young=1,2
refused "--jobs takes" --jobs 0
refused "--no-wait needs --slurm" --no-wait
refused "no backend 'scaler'" --backend scaler
PATH=/nowhere "$TROCAR" sweep drop.lua -o cluster --slurm 2>err.txt && fail "it found Slurm"
grep -q "cannot reach Slurm" err.txt || fail "$(cat err.txt)"

expect_exit 2 "must be a finite number" sweep drop.lua --set young=4e3,soft -o values
expect_sql values "SELECT young, status FROM runs" "4000.0|ok soft|failed"

# A script that computes the names of its parameters stops the sweep at the first run.
echo 'local name = "young" param(name, 1)' >computed.lua
expect_exit 2 "no such parameter" sweep computed.lua --set yung=1,2,3 --jobs 1 -o computed
has_files 2 computed result.json && fail "it went on after the first run"

expect_exit 2 "it is a file, not a folder" sweep drop.lua -o drop.lua
mkdir mine
echo precious >mine/results.csv
expect_exit 2 "no sweep made it" sweep drop.lua -o mine
[[ $(ls mine) == results.csv && $(cat mine/results.csv) == precious ]] || fail "it touched a folder that is not its own"

expect_exit 0 "2 ok" sweep drop.lua --seeds 1,2 -o kept
list_results kept >before.txt
cp kept/results.csv before.csv

# Root may write anywhere, unless it gives up that right.
as_user=()
((EUID != 0)) || as_user=(setpriv --bounding-set -dac_override)
chmod -R a-w kept
for folder in kept kept/inside; do
    "${as_user[@]}" "$TROCAR" sweep drop.lua --seeds 1..3 -o "$folder" 2>err.txt && fail "it wrote to $folder"
    grep -q "cannot write there: Permission denied" err.txt || fail "$(cat err.txt)"
done
chmod -R u+w kept
cmp before.csv kept/results.csv

# A limit on file size fails writes as a full disk does. It stops the sweep, and blames no run.
(
    ulimit -f 4
    expect_exit 2 "cannot write" sweep drop.lua --seeds 1..50 --jobs 1 -o kept
)
has_files 4 kept log.txt && fail "it went on with a full disk"
cmp before.csv kept/results.csv
expect_sql kept "SELECT status FROM runs" "ok ok"
expect_exit 0 "3 runs (2 reused): 3 ok" sweep drop.lua --seeds 1..3 -o kept
expect_kept before.txt kept
[[ -z $(find kept -name '*.part') ]] || fail "drafts were left behind"
