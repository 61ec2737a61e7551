# shellcheck shell=bash
# Which steps and parts an export takes, and which files it leaves.
# shellcheck source=tests/exports/common.sh
source "$SOURCE/tests/exports/common.sh"
record theatre --set 'label==1+1'

expect_lines() { [[ $(paste -sd ' ' -) == "$1" ]] || fail "expected $1"; }

expect_exit 0 files export theatre.trocar -o run.csv --first 3 --last 14 --every 5 --json
expect_json '.format == "csv" and (.files | length) == 9 and .files[2] == "run-measures.csv"'
cut -d, -f1 run-steps.csv | expect_lines '"step" 3 8 13 14'
cut -d, -f1 run.csv | uniq | expect_lines '"step" 3 8 13 14'
cut -d, -f1 run-measures.csv | uniq | expect_lines '"step" 3 4 5 6 7 8 9 10 11 12 13 14'
grep -qxF "\"label\",\"'=1+1\"" run-parameters.csv || fail "a formula reached a cell"
expect_exit 0 files export theatre.trocar -o one.csv --only strokes --step 1 --json
expect_json '.files == ["one.csv"]'
[[ $(wc -l <one.csv) == 1 && $(<one.csv) == *'"length","depth","area"'* ]] || fail "an empty table lacks its heading"
expect_exit 0 old.csv export "$SOURCE/tests/fixtures/format-1.trocar" -o old.csv
[[ ! -e old-strokes.csv ]] || fail "format 1 has no strokes to list"

# The file's own views are never run.
cp theatre.trocar viewed.trocar
sqlite3 viewed.trocar "DROP VIEW measures_si; CREATE VIEW measures_si AS SELECT 1 AS step"
expect_exit 0 viewed.csv export viewed.trocar -o viewed.csv --only measures --first 3 --last 14
cmp viewed.csv run-measures.csv

expect_exit 0 files export theatre.trocar -o run.pvd --every 8 --threads 1 --json
expect_json '.frames == 4 and .identical
    and .files == ["run.pvd", "run-surface.pvd", "run-fabrics.pvd", "run-tools.pvd"]'
echo mine >run-frames/notes.txt
expect_exit 0 "step 5" export theatre.trocar -o run.pvd --step 5 --only tools --force --threads 1
printf '%s\n' run-frames/* run*.pvd | expect_lines "run-frames/notes.txt run-frames/tools-000005.vtu run.pvd"

# A long recording is thinned, unless it is told not to be.
echo 'world{ rate = 1000 } frame{}:move{ by = {0.1, 0, 0}, time = 5 }' >long.lua
expect_exit 0 hash run long.lua --threads 1
expect_exit 0 files export long.trocar -o long.glb --threads 1 --json
expect_json '.every == 9 and .frames == 557'
expect_exit 2 "may have 4096" export long.trocar -o longer.glb --every 1
expect_exit 2 "it has no tissue, fabrics or tools" export long.trocar -o long.pvd --threads 1
[[ ! -e long-frames ]] || fail "an empty folder was left"

# --force replaces this export's lists, and no other's that has such a name.
"$TROCAR" run "$SOURCE/tests/exports/theatre.lua" -o parts.trocar
"$TROCAR" export parts.trocar -o n.pvd --step 1
"$TROCAR" export parts.trocar -o n-tools.pvd --step 1 --only tools --force
"$TROCAR" export parts.trocar -o n.pvd --step 1 --only voxels --force
[[ -e n-tools.pvd && ! -e n-surface.pvd ]] || fail "the wrong lists were removed"
"$TROCAR" export parts.trocar -o settings.csv --only parameters
grep -x '"is_on","true"' settings.csv
