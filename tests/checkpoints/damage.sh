#!/usr/bin/env bash
# Each kind of harm to a recording is named, and nothing that reads it makes that worse.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
cp "$TROCAR" trocar
cp "$SOURCE/tests/exports/theatre.lua" .
"$TROCAR" run theatre.lua -o sound.trocar --checkpoints 5

# edit SQL STATUS WORDS [OPTION...]
edit() {
    cp sound.trocar edited.trocar
    sqlite3 edited.trocar "$1"
    expect_exit "$2" "$3" replay edited.trocar "${@:4}"
}
first_event=$(sqlite3 sound.trocar "SELECT step FROM events ORDER BY rowid LIMIT 1")
for option in --from=0 --parallel; do
    edit "UPDATE poses SET x = x + 1 WHERE step = 7 AND tool = 1" 1 "a pose of step 7 was edited" $option
    edit "DELETE FROM poses WHERE step = 7 AND tool = 1" 1 "a pose of step 7 is missing" $option
    edit "DELETE FROM commands WHERE step = 3 AND kind = 'move'" 1 "a command of step 3 is missing" $option
    edit "UPDATE commands SET name = 'x' WHERE kind = 'add_tissue'" 2 "a command of step 1 was edited" $option
    edit "UPDATE events SET text = 'x' WHERE rowid = 1" 2 "an event of step $first_event was edited" $option
    edit "DELETE FROM events WHERE rowid = 1" 2 "an event of step $first_event is missing" $option
    edit "DELETE FROM steps WHERE step = 12" 2 "step 12 is missing" $option
    edit "UPDATE steps SET substeps = 1 WHERE step = 12" 2 "of step 12 was edited (table steps)" $option
done
edit "UPDATE poses SET x = x + 1 WHERE step = 7 AND tool = 1" 2 "a pose of step 7 was edited" --from 15
edit "PRAGMA user_version = 99" 2 "use a newer Trocar"

late="WHERE hash = (SELECT hash FROM checkpoint_parts WHERE step = 20 LIMIT 1)"
edit "DELETE FROM checkpoint_parts $late" 2 "checkpoint of step 20 is damaged: a part is missing"
edit "UPDATE checkpoint_parts SET data = substr(data, 1, 40) $late" 2 "checkpoint of step 20 is damaged" --from 20
# The header of a zstd frame that claims 512 MiB.
edit "UPDATE checkpoint_parts SET data = x'28B52FFDA000000020010000' $late" 2 "not the size that it claims"
edit "UPDATE checkpoints SET step = 11 WHERE step = 10" 2 "its seal does not match" --from 12
edit "UPDATE checkpoints SET parts = zeroblob(16000000) WHERE step = 10" 2 "its seal does not match" --parallel
expect_exit 0 "is damaged" render edited.trocar -o edited.png --step 12 --size 160x120
"$TROCAR" render sound.trocar -o sound.png --step 12 --size 160x120
cmp edited.png sound.png
expect_exit 2 "is damaged" run theatre.lua -o branch.trocar --from edited.trocar --step 12
"$TROCAR" export edited.trocar -o rescued.json
"$TROCAR" import rescued.json -o rescued.trocar
expect_exit 0 "identical" diff sound.trocar rescued.trocar
edit "UPDATE checkpoints SET format = 99" 0 "identical over 20 steps" --from 12
edit "DROP TABLE checkpoints; DROP TABLE checkpoint_parts; DROP TABLE seals" 0 "identical over 20 steps" --from 12

size=$(wc -c <sound.trocar)
for kept in 50 4096 $((size / 2)) $((size - 4096)); do
    head -c $kept sound.trocar >short.trocar
    for command in replay info "diff sound.trocar" "export -o short.json"; do
        # shellcheck disable=SC2086
        expect_exit 2 "short.trocar: " $command short.trocar
    done
done

# Whatever has gone wrong before, a failed run costs no completed recording.
echo "step()" >good.lua
echo "step() error('no')" >bad.lua
"$TROCAR" run theatre.lua -o kept.trocar
expect_exit 2 "no" run bad.lua -o kept.trocar --force
rm kept.trocar
expect_exit 2 "cannot replace the recording" run good.lua -o kept.trocar --force --from kept.trocar-replaced
"$TROCAR" run good.lua -o kept.trocar
expect_exit 2 "no" run bad.lua -o kept.trocar --force
expect_exit 0 "completed, 1 step" info kept.trocar-replaced
cp sound.trocar full.trocar
(
    ulimit -f 20
    expect_exit 2 "cannot write the recording" run good.lua -o full.trocar --force
)
cmp sound.trocar full.trocar

# Two runs never share a file.
cat >long.lua <<'LUA'
world{ gravity = {0, 0, 0} }
tissue{ box = {0.02, 0.02, 0.02}, resolution = 4, sleep = false }
wait(3000)
LUA
"$TROCAR" run long.lua -o busy.trocar &
writer=$!
until "$TROCAR" info busy.trocar >/dev/null 2>&1; do sleep 0.02; done
kill -STOP $writer
trap 'kill -CONT $writer; kill $writer; rm -rf "$scratch"' EXIT
expect_exit 2 "another run is writing it" run theatre.lua -o busy.trocar --force
expect_exit 2 "another run is writing it" import rescued.json -o busy.trocar --force
kill -CONT $writer
kill -INT $writer
wait $writer || true
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
expect_exit 0 "interrupted" info busy.trocar
expect_exit 0 "identical" replay busy.trocar

# Root can write anywhere, so it runs these as somebody else.
mkdir shut
cp sound.trocar shut
cp sound.trocar 'shut/left open?.trocar'
sqlite3 'shut/left open?.trocar' "PRAGMA journal_mode = WAL"
chmod a+rx .
chmod a-w shut shut/sound.trocar
as_other=()
((EUID != 0)) || as_other=(setpriv --reuid=65534 --regid=65534 --clear-groups)
unprivileged() { "${as_other[@]}" ./trocar "$@"; }
TROCAR=unprivileged
expect_exit 0 "identical from" replay shut/sound.trocar --from 12
expect_exit 0 "completed" info "$PWD/shut/left open?.trocar"
expect_exit 2 "cannot write the recording: Permission denied" run theatre.lua -o shut/sound.trocar --force
expect_exit 2 "Permission denied" export shut/sound.trocar -o shut/sound.json
expect_exit 2 "Permission denied" diff shut/sound.trocar sound.trocar -o shut/sound.png
cmp sound.trocar shut/sound.trocar
