#!/usr/bin/env bash
# A sweep that is stopped, or in which runs fail, does only what is left, and never mixes in outdated results.
# shellcheck source=tests/sweep/support.sh
source "$SOURCE/tests/sweep/support.sh"

# Two quick runs and then one that goes on until it is stopped, or reaches --max-time.
stuck=(drop.lua --set "steps=2,3,100000000,4" --jobs 1)
start_stuck() {
    "$TROCAR" sweep "${stuck[@]}" --max-time 1e6 -o "$1" >stuck.txt 2>&1 &
    sweep=$!
    await has_files 3 "$1" run.trocar
    run=$(grep -ls "^PPid:\s*$sweep$" /proc/[0-9]*/status | cut -d/ -f3) || [[ -n $run ]]
    list_results "$1" >before.txt
}
is_gone() { ! grep -qs "^State:\s*[RSD]" "/proc/$1/status"; }
expect_exit 2 "3 ok, 1 failed" sweep "${stuck[@]}" --max-time 1 -o whole

for stop in INT:130 TERM:130 KILL:137; do
    start_stuck "$stop"
    expect_exit 2 "another sweep is running" sweep "${stuck[@]}" -o "$stop" --force
    kill "-${stop%:*}" "$sweep"
    expect_end "$sweep" "${stop#*:}"
    await is_gone "$run"
    if [[ $stop == KILL* ]]; then expect_exit 0 "2 ok, 2 pending" sweep "${stuck[@]}" -o "$stop" --gather; fi
    expect_sql "$stop" "SELECT status FROM runs" "ok ok pending pending"
    expect_exit 2 "4 runs (2 reused)" sweep "${stuck[@]}" --max-time 1 -o "$stop"
    expect_kept before.txt "$stop"
    expect_same_rows whole "$stop"
done

# A run that dies costs only itself.
start_stuck crash
kill -KILL "$run"
expect_end "$sweep" 2
expect_sql crash "SELECT status, message FROM runs WHERE run > 2" "crashed|its process died of signal 9 (Killed) ok|"

# Only the runs that failed are tried again.
mkdir study
mv drop.lua study
write_tetrahedron study/small.obj 0.02
meshes=(study/drop.lua --set "mesh=small,large" --seeds "1,2" -o study/meshes)
expect_exit 2 "large.obj" sweep "${meshes[@]}" --json
expect_json '.ok == 2 and .failed == 2 and (.warnings | map(select(test("large"))) | length) == 1'
expect_sql study/meshes "SELECT mesh, hash IS NULL, instr(message, 'large.obj') > 0 FROM runs WHERE seed = 1" \
    "small|0|0 large|1|1"
list_results study/meshes | grep -Ff <(sqlite3 study/meshes/results.sqlite \
    "SELECT folder FROM runs WHERE status = 'ok'") >before.txt
write_tetrahedron study/large.obj 0.03
expect_exit 0 "4 runs (2 reused): 4 ok" sweep "${meshes[@]}"
expect_kept before.txt study/meshes

# An input that changes is noticed, even though the script puts its name together.
cp study/meshes/results.csv old.csv
write_tetrahedron study/large.obj 0.028
expect_exit 2 "large.obj has changed since 2 of its runs" sweep "${meshes[@]}"
cmp old.csv study/meshes/results.csv
expect_exit 2 "2 ok, 2 stale" sweep "${meshes[@]}" --gather --refresh
expect_exit 0 "4 runs (2 reused): 4 ok" sweep "${meshes[@]}" --refresh
expect_kept before.txt study/meshes
expect_exit 0 "4 ok" sweep "${meshes[@]}" -o fresh
expect_same_rows fresh study/meshes

# A study can be moved. A result or a recording that is cut short or missing is made again.
mv study moved
cd moved
meshes=(drop.lua --set "mesh=small,large" --seeds "1,2" -o meshes)
expect_exit 0 "(4 reused)" sweep "${meshes[@]}"
runs=(meshes/runs/*)
truncate -s 40 "${runs[0]}/result.json" "${runs[1]}/run.trocar"
rm -r "${runs[2]}" meshes/results.*
expect_exit 0 "4 runs (1 reused): 4 ok" sweep "${meshes[@]}"
expect_sql meshes "SELECT hash FROM runs" "$(rows_of ../fresh | jq -r .hash | paste -sd ' ')"

sed -i 's/"physics":\s*[0-9]*/"physics": 0/' "${runs[0]}/result.json"
expect_exit 2 "physics revision has changed since 1 of" sweep "${meshes[@]}"

echo 'measure("new", 1)' >>drop.lua
expect_exit 2 "drop.lua has changed since 4 of" sweep "${meshes[@]}"
expect_exit 2 "another script, or of this one before it changed" sweep drop.lua --seeds 9 -o meshes
expect_exit 0 "(0 reused)" sweep "${meshes[@]}" --refresh
expect_sql meshes "SELECT sum(new) FROM runs" 4.0
