#!/usr/bin/env bash
# What the other commands make of imported motion.
# shellcheck source=tests/motion/common.sh
source "$SOURCE/tests/motion/common.sh"

# More rows than one batch of inserts, at uneven times, and further out than a world reaches.
awk 'BEGIN { print "t,x_m,y_m,z_m"
    for (i = 0; i < 150; i++) print 7 + i / 50 + i % 2 / 250 "," (i == 9 ? "" : 5 + i / 1000) ",1,1" }' >m.csv
import m.csv
hash=$(jq -r .hash out.txt)
expect_sql "SELECT count(*), min(step), sum(substeps) FROM steps" "150|1|0"
expect_sql "SELECT step, tool, name, kind FROM tools" "0|0|tool|tracked"
expect_sql "SELECT value FROM meta WHERE key IN ('backend', 'rate')" "none 42"
expect_sql "SELECT step, json_remove(text, '\$.tools[0].path_length') FROM events WHERE kind = 'imported'" \
    '0|{"format":"csv","max_gap":0.5,"axis":[0,0,1],"tools":[{"name":"tool",'\
'"samples":149,"lost":1,"frozen":0,"bridged":1,"split":0,"has_rotation":false}]}'
expect_pose 150 tool 2.984 5.149 1 1 1 0 0 0

for file in m.csv r.trocar; do
    expect_exit 0 tools info $file --json
    expect_json '.time == 2.984'
    expect_tool 0 149 1 0 1 0 149
done
expect_exit 0 "nothing was simulated" replay r.trocar --json
expect_json ".identical and (.simulated | not) and .hash == \"$hash\""
expect_exit 0 r.json export r.trocar -o r.json
expect_exit 0 "$hash" import r.json -o again.trocar
expect_exit 0 r.csv export r.trocar -o r.csv
[[ $(sed -n 3p r.csv | cut -d, -f1,2) == 2,0.024 && $(wc -l <r.csv) == 150 ]] || fail "the CSV lacks poses or the clock"
[[ $(sed -n 11p r-steps.csv | cut -d, -f1,2) == 10,0.184 ]] || fail "the CSV of steps lacks the clock"

echo 'wait(0.1)' >still.lua
expect_exit 0 hash run still.lua -o still.trocar
for command in "render r.trocar -o r.png" "trace r.trocar --step 1" "diff r.trocar again.trocar" \
    "diff still.trocar r.trocar" "bisect r.trocar --good a --bad b" "run still.lua --from r.trocar -o b.trocar" \
    "export r.trocar -o r.pvd" "export r.trocar -o r.glb"; do
    # shellcheck disable=SC2086
    expect_exit 2 "r.trocar: it holds imported motion" $command
done

for edit in "UPDATE poses SET x = x + 1 WHERE step = 70" "UPDATE clock SET nanoseconds = 1 WHERE step = 70" \
    "DELETE FROM poses WHERE step = 70"; do
    cp r.trocar edited.trocar
    sqlite3 edited.trocar "$edit"
    expect_exit 2 "breaks at step 70" replay edited.trocar
done
sqlite3 still.trocar "INSERT INTO events (rowid, step, kind) VALUES (0, 0, 'imported')"
expect_exit 2 "altered" replay still.trocar

before=$(cksum <r.trocar)
expect_exit 2 "already exists" import m.csv -o r.trocar
expect_exit 2 "not even --force" import m.csv -o m.csv --force
expect_exit 2 "a recording already" import again.trocar -o r.trocar --force
(ulimit -f 16 && expect_exit 2 "r.trocar: cannot write" import m.csv -o r.trocar --force)
[[ $(cksum <r.trocar) == "$before" && -z $(find . -name 'r.trocar?*') ]] || fail "a failed import left its mark"
