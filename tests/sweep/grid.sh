#!/usr/bin/env bash
# A sweep's rows are what `run` gives, however the work is shared out.
# shellcheck source=tests/sweep/support.sh
source "$SOURCE/tests/sweep/support.sh"

grid=(drop.lua --set "young=4e3,8e3" --set "steps=3,6" --seeds 1..3)
expect_exit 0 "" sweep "${grid[@]}" -o a --json
expect_json '.runs == 12 and .ran == 12 and .ok == 12 and .reused == 0 and .warnings == []'
hash=$(jq -r .hash out.txt)
expect_sql a "SELECT count(DISTINCT hash), sum(steps), min(label) FROM runs" "12|54|plain"
expect_sql a "SELECT young, param_steps, seed FROM runs WHERE run IN (1, 2, 4, 12)" \
    "4000.0|3.0|1 4000.0|3.0|2 4000.0|6.0|1 8000.0|6.0|3"

while read -r row; do
    read -r young steps seed folder < <(jq -r '[.young, .param_steps, .seed, .folder] | @tsv' <<<"$row")
    expect_exit 0 "" run drop.lua --set "young=$young" --set "steps=$steps" --seed "$seed" --force --json
    expect_json "$row as \$row | .hash == \$row.hash and .measures.weight == \$row.weight"
    expect_exit 0 "$(jq -r .hash <<<"$row")" replay "a/$folder/run.trocar" --json
done < <(rows_of a)

# The CSV says the same, to a reader that is not ours.
cp a/results.sqlite both.sqlite
[[ $(sqlite3 both.sqlite ".import --csv a/results.csv csv" "SELECT count(*) FROM csv" \
    "SELECT count(*) FROM runs JOIN csv USING (run, young, seed, status, weight, hash, folder)") == $'12\n12' ]] ||
    fail "the CSV and the table differ"

expect_exit 0 "$hash" sweep "${grid[@]}" -o b/c --jobs 5 --threads 2 --backend scalar
expect_same_rows a b/c

# A grid that grows, or is spelt in another order, reuses what is done. One that shrinks deletes nothing.
list_results a >before.txt
expect_exit 0 "18 runs (12 reused)" sweep drop.lua --set steps=6,3 --set young=4e3,6e3,8e3 --seeds 3,1..2 -o a
expect_exit 0 "keeps 6 more" sweep "${grid[@]}" -o a
expect_same_rows a b/c
expect_kept before.txt a
expect_exit 0 "12 runs (0 reused)" sweep "${grid[@]}" -o a --force
expect_same_rows a b/c

# With no grid there is one run, and its pictures are beside its recording.
expect_exit 0 "1 run (0 reused)" sweep drop.lua --set picture=true -o one
expect_sql one "SELECT seed, picture FROM runs" "0|1"
has_files 1 one/runs '*.png' || fail "the picture is missing"

# A failed expectation is a result.
expect_exit 1 "run 2 (young=8e3, seed 0): drop.lua:11: failed: too stiff" \
    sweep drop.lua --set young=4e3,8e3 --set stiffest=5e3 -o unmet
expect_sql unmet "SELECT status, weight > 0, length(hash) FROM runs" "ok|1|16 unmet|1|16"
expect_exit 1 "(2 reused)" sweep drop.lua --set young=4e3,8e3 --set stiffest=5e3 -o unmet

# Names that clash keep their values, and a measure that only some runs have is null in the others.
cat >names.lua <<'LUA'
local k = param("k", 1)
measure("k", 10 * k) measure("K", 20 * k) measure("hash", 7) measure('a "b", c', 8)
if k > 1 then measure("late", 9) end
LUA
expect_exit 0 "2 ok" sweep names.lua --set k=1,2 -o names
expect_sql names 'SELECT k, measure_k, measure_K_2, measure_hash, "a ""b"", c", late FROM runs' \
    "1.0|10.0|20.0|7.0|8.0| 2.0|20.0|40.0|7.0|8.0|9.0"
