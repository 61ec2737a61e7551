# shellcheck shell=bash
# A recording goes to a Lua scenario, whose run has its hash and its score.
# shellcheck source=tests/exports/common.sh
source "$SOURCE/tests/exports/common.sh"

# The world's first settings are made again, and snapshots are numbered afresh in a branch.
commands_of() {
    sqlite3 -readonly "$1" "SELECT step, kind, hex(name), fields, hex(mesh) FROM commands
        WHERE rowid > 2 AND kind NOT IN ('snapshot', 'restore', 'discard')"
}

# round_trip NAME: makes alone/NAME.lua from NAME.trocar, and runs it to NAME-again.trocar.
round_trip() {
    expect_exit 0 "alone/$1.lua" export "$1.trocar" -o "alone/$1.lua"
    expect_exit 0 "hash $(hash_of "$1.trocar")" run "alone/$1.lua" -o "$1-again.trocar" --threads 1
    iconv -f UTF-8 -t UTF-16 "alone/$1.lua" >/dev/null || fail "$1.lua is not UTF-8"
    expect_exit 0 again.lua export "$1-again.trocar" -o again.lua --force
    cmp "alone/$1.lua" again.lua || fail "$1 gave another scenario the second time"
}

# expect_text NAME WORDS...
expect_text() {
    for words in "${@:2}"; do grep -qF -- "$words" "alone/$1.lua" || fail "$1.lua lacks '$words'"; done
}
mkdir alone

for name in theatre detour workshop; do
    record $name --seed 7
    round_trip $name
    sqlite3 -readonly $name.trocar "SELECT kind FROM commands" >>kinds.txt
    [[ $(wc -L <alone/$name.lua) -le 120 ]] || fail "$name.lua has a long line"
done
cmp <(commands_of workshop.trocar) <(commands_of workshop-again.trocar) || fail "the commands differ"
diff <(sed -n 's/^ *X(\([a-z_]*\), TC_.*/\1/p' "$SOURCE"/engine/{,fabrics/}commands.h | sort) <(sort -u kinds.txt) ||
    fail "the scenarios do not use every kind of command"

# Values are as a person gave them, which shows that each has the right scale.
expect_text workshop 'rate = 120, gravity = {0, -1, 0}, drag = 2' 'speed = 0.07' 'young = 7000' 'colour = 0x00A0FF' \
    'velocity = {0, 0.01, 0}' 'prestrain = {0.02, 0, 0}' 'toughness = 0,' 'mass = 0.003' 'stickiness = 450' \
    'release_distance = 0.001' 'colour = 0x000000' 'anchor = "ball"' 'smoothing = 0.25' 'world_turn_limit = 90' \
    'teleport_distance = 0.5' 'time_scale = 0.01' 'puncture_force = 0.001' 'track_grip = 2' 'speed = 0.3' \
    'turbulence = 0.4' 'frequency = 7' 'compliance = 0.125' 'speed = 0.03' '{0, 0, 0.02}' \
    'trait = "mass", particle = 0, curve = 0.001' 'command{ "close", tool = "tongs" }' 'wait(0.05)' \
    'restore(snapshot1)'
! grep -E ' = (false|\{0, 0, 0\}|\{1, 0, 0, 0\})[, ]' alone/workshop.lua || fail "a field at zero was written"

# A branch from between a snapshot and its restore, whose own snapshot takes the same number.
echo 'local kept = snapshot() find("knife"):move{ by = {0.004, 0, 0}, time = 0.05 } restore(kept) wait(0.1)' >branch.lua
expect_exit 0 hash run branch.lua --from detour.trocar --step 4 --threads 1
round_trip branch

cp theatre.trocar unfinished.trocar
sqlite3 unfinished.trocar "DELETE FROM ending"
expect_exit 0 unfinished export unfinished.trocar -o warned.lua
round_trip unfinished

echo 'frame{} wait(1) frame{} error("broken")' >aborted.lua
expect_exit 2 broken run aborted.lua
round_trip aborted
echo '' >empty.lua
expect_exit 0 hash run empty.lua
round_trip empty

for format in 1 2 3; do
    expect_exit 0 old.lua export "$SOURCE/tests/fixtures/format-$format.trocar" -o old.lua --force
    expect_exit 0 hash run old.lua --force --threads 1
done
cp detour.trocar future.trocar
sqlite3 future.trocar "UPDATE meta SET value = 99 WHERE key = 'physics'"
expect_exit 0 "may give another hash" export future.trocar -o future.lua

# Names that are code, are not UTF-8 or are shared; and more variables than Lua has locals.
cat >names.lua <<'LUA'
local names = { '"} error("ran") --', "]]\n]=]\r\\", "caf\xE9\0011", "é", "end", "twin", "twin", "frame2", false,
                ("\1"):rep(63) }
for i = #names + 1, 250 do names[i] = false end
local tools = {}
for i, name in ipairs(names) do tools[i] = frame{ name = name or nil } end
tools[#tools + 1] = frame{ name = "frame252" }
tools[#tools + 1] = frame{}
tissue{ name = "twin", box = {0.01, 0.01, 0.01}, voxel = 0.005 }:wake()
for i, tool in ipairs(tools) do tool:move{ by = {0.001 * i, 0, 0}, wait = false } end
step()
tools[7]:remove()
tools[6]:move{ by = {0, 0.01, 0} }
for i = 1, 4 do measure(names[i], 1 / i) end
param("trainee", names[1] .. names[2] .. names[3])
task{ name = names[1] .. names[2] .. "\\", avoid = { { name = names[2], sphere = 0.01 } } }
LUA
expect_exit 0 hash run names.lua --threads 1
round_trip names
labels_of() {
    sqlite3 -readonly "$1" "SELECT hex(name) FROM tools; SELECT hex(name), value FROM measures;
        SELECT hex(value) FROM parameters; SELECT json_remove(text, '$.synthetic') FROM events WHERE kind = 'task'"
}
cmp <(labels_of names.trocar) <(labels_of names-again.trocar) || fail "a name changed"

# A person's attempt, of which only the last task counts.
cp "$SOURCE/tests/fixtures/format-3.rubric.json" .
{
    echo 'param("trainee", "Ann") param("attempt", 2) param("other", 1) task{ name = "replaced" }'
    sed 's/synthetic = true/start = 0.05/' "$SOURCE/tests/fixtures/format-3.lua"
    echo 'measure("third", 1 / 3)'
} >attempt.lua
expect_exit 0 hash run attempt.lua --threads 1
rm format-3.rubric.json
round_trip attempt
for name in attempt attempt-again; do "$TROCAR" score $name.trocar --json >$name.json || [[ $? == 1 ]]; done
score_of() { jq -S 'del(.. | objects | (.recording, .synthetic))' "$1"; }
diff <(score_of attempt.json) <(score_of attempt-again.json) || fail "the scores differ"
jq -e '[.. | objects | select(has("synthetic"))][0] | .synthetic and .trainee == "Ann" and .attempt == "2"' \
    attempt-again.json >/dev/null || fail "the attempt is not labelled"
jq -e '[.. | objects | .synthetic] | any | not' attempt.json >/dev/null || fail "the first attempt is synthetic"
evidence_of() { sqlite3 -readonly "$1" "SELECT * FROM events WHERE kind IN ('stitched', 'wounds')"; }
[[ $(evidence_of attempt.trocar | wc -l) == 2 ]] || fail "the attempt has no stitch or no wound"
cmp <(evidence_of attempt.trocar) <(evidence_of attempt-again.trocar) || fail "the evidence differs"
expect_exit 2 "no such parameter" run alone/attempt.lua --set other=2

# An edit changes the result, and ordinary calls go on from the end.
sed 's/young = 5000/young = 20000/' alone/attempt.lua >stiffer.lua
expect_exit 0 hash run stiffer.lua --threads 1
[[ $(hash_of stiffer.trocar) != "$(hash_of attempt.trocar)" ]] || fail "young had no effect"
cat >more.lua <<'LUA'
find("tongs"):move{ by = {0, 0.002, 0}, time = 0.025 }
find("pad"):set{ young = 9000 }
find("line"):set{ damping = 3 }
measure("turn", find("line"):rotations()[1].w)
stitch{ from = find("pad"):point{0, 0, -0.005}, to = find("pad"):point{0, 0, 0.005} }
step()
LUA
cat "$here/workshop.lua" more.lua >original.lua
cat alone/workshop.lua more.lua >continued.lua
for name in original continued; do
    expect_exit 0 hash run $name.lua --seed 7 --threads 1 --json
    jq -c '[.hash, .measures]' out.txt >$name.txt
done
cmp original.txt continued.txt || fail "the scenario does not go on as the original does"

printf 't,x_m,y_m,z_m\n0,0,0,0\n0.1,0,0,0.001\n0.2,0,0,0.002\n' >motion.csv
expect_exit 0 motion.trocar import motion.csv -o motion.trocar
expect_exit 2 "it holds imported motion" export motion.trocar -o refused.lua
printf '%s' 'for _ = 1, 70 do step() for _ = 1, 1000 do measure(("\1"):rep(63), 1) end end' >vast.lua
expect_exit 0 hash run vast.lua
expect_exit 2 "the limit of 16 MiB" export vast.trocar -o refused.lua
[[ -z $(compgen -G '*refused*') ]] || fail "a refused export left a file"
