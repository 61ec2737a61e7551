#!/usr/bin/env bash
# The metrics of motion, against closed forms.
# shellcheck source=tests/scoring/common.sh disable=SC2016
source "$SOURCE/tests/scoring/common.sh"

record gaussian <<'LUA'
world{ rate = 100 }
local hand = probe{ name = "hand", sphere = 0.001 }
for i = 0, 199 do hand:move{ by = {0.001 * math.exp(-5 * (i / 100 - 1) ^ 2), 0, 0} } end
LUA
expect_exit 0 '"grade":null' score gaussian.trocar --json
expect_near .tools.hand.sparc -1.41403 5e-6
expect_near .tools.hand.ldlj -5.81636 5e-6
expect_near .tools.hand.time 2 1e-12
expect_json '.metrics.sparc == .tools.hand.sparc and .parameters.sparc_cutoff == 10'

# Three edges of a box. The pause is idle, and the last edge is too brief to be a movement.
record edges <<'LUA'
local hand = forceps{ name = "hand" }
floor{ y = -1, name = "table" }
hand:move{ by = {0.1, 0, 0}, time = 1 }
wait(0.8)
hand:move{ by = {0, 0.08, 0}, time = 1 }
wait(1)
hand:move{ by = {0, 0, 0.027}, time = 0.2 }
LUA
expect_exit 0 '"held":true' score edges.trocar --json
expect_near .tools.hand.path_length 0.207 1e-9
expect_near .tools.hand.economy_of_volume '0.06 / 0.207' 1e-9
expect_near .tools.hand.idle_share 0.45 1e-9
expect_near .tools.hand.depth_perception 0.08 1e-9
expect_json '.tools.hand.movements == 2 and .tools.hand.rotation == 0'
expect_json '.tools.table | .held == false and .sparc == null and .idle_share == 1'
expect_json '.metrics.idle_share == .tools.hand.idle_share and .metrics.bimanual_dexterity == null'

# Each tip swings round its tool's origin, and so never moves along its own axis.
record swing <<'LUA'
local tools = { scalpel{ name = "knife", edge = {{0, -0.05, 0}, {0, -0.01, 0}} },
                scalpel{ name = "knife", edge = {{0, 0.02, 0}, {0, 0.01, 0}} },
                scissors{ name = "shears", length = 0.03 },
                probe{ name = "rod", capsule = { radius = 0.002, length = 0.08 } } }
for i, tool in ipairs(tools) do tool:move{ turn = { axis = {0, 0, 1}, degrees = 450 }, time = 10, wait = i == 4 } end
LUA
expect_exit 0 "knife#2" score swing.trocar --json
for tool in knife:0.05 "knife#2:0.02" shears:0.03 rod:0.04; do
    expect_near ".tools[\"${tool%:*}\"].path_length" "1200 * ${tool#*:} * (\$pi / 480 | sin)" 1e-7
    expect_near ".tools[\"${tool%:*}\"].rotation" '2.5 * $pi' 1e-6
    expect_near ".tools[\"${tool%:*}\"].depth_perception" 0 1e-6
done
expect_near .metrics.rotation '10 * $pi' 1e-5

# Two speeds that vary as sines correlate as the cosine of the phase between them.
for degrees in 0 60 180; do
    record hands --set "degrees=$degrees" <<'LUA'
local left, right, phase = frame{}, frame{}, math.rad(param("degrees", 0))
for i = 1, 120 do
  left:move{ by = {0.001 * (1.5 + math.sin(i * math.pi / 30)), 0, 0}, wait = false }
  right:move{ by = {0, 0.003 * (2 + math.sin(i * math.pi / 30 + phase)), 0} }
end
LUA
    expect_exit 0 "bimanual" score hands.trocar --json
    expect_near .metrics.bimanual_dexterity "$degrees * \$pi / 180 | cos" 1e-7
done

# Only the tool that is held counts, from the start of the task, and a restore is no movement.
record late <<'LUA'
local hand, other = frame{ name = "hand" }, frame{ name = "other" }
hand:move{ by = {1, 0, 0}, time = 1 }
task{ start = now(), tools = { hand } }
local before = snapshot()
other:move{ by = {0, 1, 0}, time = 0.5, wait = false }
hand:move{ by = {0, 0.1, 0}, time = 0.5 }
restore(before)
hand:move{ by = {0, 0, 0.2}, time = 0.5 }
LUA
expect_exit 0 "restores a snapshot" score late.trocar --json
expect_near .metrics.path_length 0.3 1e-9
expect_near .metrics.time 1 1e-12
expect_near .tools.other.path_length 1 1e-9

record namesakes <<'LUA'
local held, other = frame{ name = "hand" }, frame{ name = "hand" }
task{ tools = { held } }
other:move{ by = {0.2, 0, 0}, time = 0.1, wait = false }
held:move{ by = {0.1, 0, 0}, time = 0.1 }
LUA
expect_exit 0 "hand#2" score namesakes.trocar --json
expect_near .metrics.path_length 0.1 1e-9

# reach PLACES FIRST LAST: scores a minimum-jerk reach at 30 Hz, less those rows, with its times to that many places.
reach() {
    awk -v places="$1" -v first="$2" -v last="$3" 'BEGIN {
        print "time,x,y,z"
        for (i = 0; i <= 90; i++) {
            s = i / 90
            if (i < first || i > last)
                printf "%." places "f,%.12f,0.1,0.1\n", i / 30, 0.3 * s^3 * (10 - 15 * s + 6 * s^2)
        }
    }' >reach.csv
    "$TROCAR" import reach.csv --units m -o reach.trocar --force >/dev/null 2>&1
    expect_exit 0 "imported motion cannot be replayed" score reach.trocar --verify --json
}
reach 9 -1 -1
exact=$(jq .metrics.ldlj out.txt)
expect_near .metrics.ldlj '-(720 / 1.875 / 1.875 | log)' 0.12
reach 3 -1 -1
expect_near .metrics.ldlj "$exact" 1e-6
reach 3 41 49
expect_near .metrics.path_length 0.3 1e-9
expect_json '.metrics.untracked_time == 0 and .metrics.peak_force == null and .metrics.rotation == null'
reach 3 31 59
grep -q "was not tracked for 1 s of 3" err.txt || fail "the gap is not reported"
expect_near .metrics.path_length '0.6 * 17 / 81' 1e-9
