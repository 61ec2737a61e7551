# shellcheck shell=bash
# What export and import refuse, and that they leave nothing behind when they do.
# shellcheck source=tests/exports/common.sh
source "$SOURCE/tests/exports/common.sh"
record theatre
expect_exit 0 good.json export theatre.trocar -o good.json
mkdir out
expect_nothing_left() { [[ -z $(ls -A out) ]] || fail "these were left: $(ls -A out)"; }

expect_exit 2 "needs -o" export theatre.trocar
expect_exit 2 "must end in .json" export theatre.trocar -o out/a.xlsx
expect_exit 2 "not a Trocar recording" export good.json -o out/a.csv
expect_exit 2 "no step 21: it has 20" export theatre.trocar -o out/a.glb --last 21
expect_exit 2 "is after the last" export theatre.trocar -o out/a.pvd --first 9 --last 8
expect_exit 2 "holds one step" export theatre.trocar -o out/a.vtk --every 2
expect_exit 2 "the whole recording" export theatre.trocar -o out/a.json --first 2
expect_exit 2 "the whole recording" export theatre.trocar -o out/a.lua --last 2
expect_exit 2 "choose from surface, fabrics, tools" export theatre.trocar -o out/a.glb --only voxels
expect_exit 2 "No such file" export theatre.trocar -o out/missing/a.pvd
cp theatre.trocar self.json
expect_exit 2 "the recording itself" export self.json -o ./self.json --force
cp theatre.trocar edited.trocar
sqlite3 edited.trocar "UPDATE poses SET x = x + 1 WHERE step = 7"
for extension in json csv lua pvd glb; do expect_exit 2 "step 7" export edited.trocar -o out/a.$extension; done
expect_nothing_left

# One file in the way stops them all.
echo mine >out/a-events.csv
expect_exit 2 "a-events.csv: it already exists" export theatre.trocar -o out/a.csv
[[ $(cat out/*) == mine ]] || fail "a refused export changed the folder"
rm out/*

# A limit on the size of files stands in for a full disk.
for extension in json csv lua pvd vtk glb; do
    echo mine >out/a.$extension
    (ulimit -f 8 && expect_exit 2 "File too large" export theatre.trocar -o out/a.$extension --force --threads 1)
    [[ $(cat out/*) == mine ]] || fail "a failed .$extension export lost the earlier one"
    rm out/*
done
(ulimit -f 16 && expect_exit 2 "out/a.trocar: cannot write" import good.json -o out/a.trocar)
expect_nothing_left

# It is waiting for its input when it is interrupted.
mkfifo slow.json
"$TROCAR" import slow.json -o out/a.trocar 2>err.txt &
{ kill -TERM $! && cat good.json; } >slow.json
status=0
wait $! || status=$?
[[ $status == 130 ]] || fail "an interrupted import gave status $status"
expect_nothing_left

# refuse_edit WORDS FILTER
refuse_edit() {
    jq "$2" good.json >bad.json
    expect_exit 2 "$1" import bad.json -o out/a.trocar
}
refuse_edit "step 7" '(.poses[] | select(.step == 7) | .x) += 1'
refuse_edit "step 5" 'del(.steps[4])'
refuse_edit "its steps have the hash" '.hash = "0000000000000000"'
refuse_edit "use a newer Trocar" '.format = 99'
refuse_edit "has rows of format 3" '.format = 1'
refuse_edit "no table 'notes'" '.notes = []'
refuse_edit "no column 'colour'" '.poses[0].colour = 1'
refuse_edit "does not fit its table" '.poses[0].x = 0.5'
refuse_edit "does not fit its table" '.poses += .poses'
refuse_edit "a list of rows" '.poses[0].x = [1]'
refuse_edit "not base64" '.commands[0].mesh = {"base64": "?"}'
refuse_edit "no rate" '.meta = []'
refuse_edit "not a recording" '{"name": "another program"}'
refuse_edit "not a recording" '[.]'
head -n 30 good.json >bad.json
expect_exit 2 "bad.json: line 31: it is empty or cut off" import bad.json -o out/a.trocar
iconv -t UTF-16 good.json >bad.json
expect_exit 2 "not JSON in UTF-8" import bad.json -o out/a.trocar
expect_exit 2 "those options are for motion files" import good.json -o out/a.trocar --units mm
expect_exit 2 "No such file" import missing.json -o out/a.trocar
expect_nothing_left

before=$(cksum <theatre.trocar)
expect_exit 2 "already exists" import good.json -o theatre.trocar
expect_exit 2 "not JSON" import bad.json -o theatre.trocar --force
expect_exit 2 "not even --force" import good.json -o good.json --force
[[ $(cksum <theatre.trocar) == "$before" ]] || fail "a refused import changed the recording"
