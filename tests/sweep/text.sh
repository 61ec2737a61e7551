#!/usr/bin/env bash
# A parameter's value stays text in file names, SQL and CSV cells.
# shellcheck source=tests/sweep/support.sh
source "$SOURCE/tests/sweep/support.sh"

expect_exit 0 "15 ok" sweep drop.lua --set "label=$awkward_list" -o text
expect_awkward_values text
[[ -z $(find text/runs -mindepth 1 -regextype egrep \
    ! -regex 'text/runs/[0-9a-f]{16}(/(run.trocar|result.json|log.txt))?') ]] || fail "a value reached a file name"

# Only what a spreadsheet would take for a formula gains an apostrophe.
sqlite3 text/results.sqlite ".import --csv text/results.csv csv"
expect_sql text "SELECT count(*) FROM csv" 15
expect_sql text "SELECT csv.label FROM runs JOIN csv USING (run) WHERE csv.label != runs.label" "'=1+1 '@A1 '-x"

# So do the value and the message of a run that failed, and the name of a measure. A negative number stays a number.
echo 'measure("=sum", param("x", 1))' >signs.lua
expect_exit 2 "1 failed" sweep signs.lua --set x=-2,=2+2 -o signs
[[ $(cut -d, -f2,5 signs/results.csv | paste -sd ' ') == "\"x\",\"'=sum\" -2,-2 \"'=2+2\"," ]] ||
    fail "wrong cells in $(cat signs/results.csv)"

# A script that names a picture after a value cannot be led out of its run's folder.
echo 'tissue{ box = {0.01, 0.01, 0.01}, resolution = 2 } capture(param("name", ""), { size = {32, 32} })' >picture.lua
expect_exit 2 "1 ok, 1 failed" sweep picture.lua --set name=fine,../../../out -o pictures
[[ $(find . -name '*.png') == ./pictures/runs/*/*fine.png ]] || fail "wrong pictures: $(find . -name '*.png')"
