#!/usr/bin/env bash
# An edited recording earns no grade.
# shellcheck source=tests/scoring/common.sh
source "$SOURCE/tests/scoring/common.sh"

cp "$SOURCE/tests/fixtures/format-3.trocar" sound.trocar
before=$(cksum <sound.trocar)
expect_exit 0 "not verified" score sound.trocar
expect_exit 0 '"verification":"replay"' score sound.trocar --verify --json --db results.db
[[ $(cksum <sound.trocar) == "$before" ]] || fail "scoring changed the recording"

# edit SQL STATUS WORDS
edit() {
    cp sound.trocar edited.trocar
    sqlite3 edited.trocar "$1"
    expect_exit "$2" "$3" score edited.trocar --verify --json
    [[ $2 == 0 ]] || expect_json '.error != null and .grade == null and .metrics == null'
}
edit "UPDATE poses SET x = x + 1 WHERE step = 5" 2 "a pose of step 5 was edited"
edit "UPDATE wrenches SET fy = fy / 2" 2 "a wrench"
edit "UPDATE strokes SET depth = depth / 2" 2 "a stroke"
edit "DELETE FROM cuts WHERE rowid = 3" 2 "(table cuts)"
edit "UPDATE tensions SET tension = 0" 2 "a tension"
edit "UPDATE events SET text = replace(text, '0.002', '0.02') WHERE kind = 'task'" 2 "an event"
edit "DELETE FROM events WHERE kind = 'wounds'" 2 "an event"
edit "INSERT INTO clock SELECT step, step FROM steps" 2 "was added"
edit "INSERT INTO events VALUES (0, 'imported', NULL, '{}')" 2 "was added"
edit "UPDATE meta SET value = 600 WHERE key = 'rate'" 2 "rate was edited"
edit "DELETE FROM ending" 2 "no end marker"
expect_exit 0 "did not complete" score edited.trocar
edit "UPDATE meta SET value = 0 WHERE key = 'physics'" 0 "hash chain alone checked: it was recorded with other physics"
edit "UPDATE meta SET value = 0 WHERE key = 'physics'; UPDATE poses SET x = 0" 2 "a pose"
# A stored grade that was verified stands, and one that was not is withdrawn.
cp sound.trocar other.trocar
sqlite3 sound.trocar "DELETE FROM cuts"
sqlite3 other.trocar "DELETE FROM cuts"
before=$(sqlite3 results.db "SELECT score, passed, verification FROM gradebook")
expect_exit 0 "2 passed" score sound.trocar other.trocar --db results.db
expect_exit 2 "2 could not be scored" score sound.trocar other.trocar --db results.db --verify
expect_exit 0 "2 passed" score sound.trocar other.trocar --db results.db
after=$(sqlite3 results.db "SELECT score, passed, verification FROM gradebook ORDER BY id")
[[ $after == "$before"$'\n|0|failed' && $before == *"|1|replay" ]] || fail "the database has $after"

expect_exit 2 "avx3" score sound.trocar --verify --backend avx3

# A branch from before the first step is an attempt at its parent's task.
echo 'task{ name = "Kept" } wait(0.1)' >parent.lua
echo 'wait(0.1)' >branch.lua
expect_exit 0 hash run parent.lua -o parent.trocar
expect_exit 0 hash run branch.lua --from parent.trocar --step 0 -o branch.trocar
expect_exit 0 '"task":"Kept"' score branch.trocar --verify --json
