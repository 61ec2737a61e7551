#!/usr/bin/env bash
# Imported motion drives a scenario, which then replays without it.
# shellcheck source=tests/motion/common.sh
source "$SOURCE/tests/motion/common.sh"

# At 10 Hz for 2 s, left goes 20 mm/s along x and is lost from 0.5 to 1.5 s. Right turns 45 degrees a second about z.
awk 'BEGIN { print "t,left_x,left_y,left_z,right_x,right_y,right_z,right_roll,right_pitch,right_yaw,right_gripper"
    for (i = 0; i <= 20; i++)
        print i / 10 "," (i > 5 && i < 15 ? "" : 5000 + 2 * i) ",0,0,5000,50,0,0,0," 4.5 * i "," 1 - i / 10 }' >m.csv
cp "$SOURCE/tests/motion/two_hands.lua" .
expect_exit 0 "was not seen from 0.5 to 1.5 s" run two_hands.lua -o run.trocar --json
hash=$(jq -r .hash out.txt)
expect_json 'any(.warnings[]; test("left: dropped 9 lost"))'
import m.csv --units mm --angles degrees
cat >again.lua <<'END'
local m = motion{ file = "r.trocar" }
expect(m:duration() == 2 and table.concat(m:tools(), " ") == "left right", "its time and tools")
expect_near("x", m:pose{ name = "left", time = 0.25 }.x, 5.005, 1e-9)
END
expect_exit 0 hash run again.lua -o again.trocar
cat >askew.lua <<'END'
local m = motion{ file = "r.trocar" }
m:register{ from = { {5, 0, 0}, {5.1, 0, 0}, {5, 0.02, 0} }, to = { {0, 0, 0}, {0, 0.02, 0}, {0.1, 0, 0} } }
m:drive{ tool = frame{}, name = "right", to = 0.1 }
END
expect_exit 0 "the registered landmarks miss by" run askew.lua -o askew.trocar
rm m.csv
expect_exit 0 "$hash" replay run.trocar

script() { # WORDS CODE
    printf '%s\n' 'local m, tip = motion{ file = "r.trocar" }, frame{}' "$2" >bad.lua
    expect_exit 2 "bad.lua:2: $1" run bad.lua -o bad.trocar
}
printf '%s\n' t,x,y,z 0,1,1,1 20,1,1,2 >plain.csv
script "motion: plain.csv: it does not say what unit its positions are in: give units m" 'motion{ file = "plain.csv" }'
script "motion: plain.csv: its times go up by 20 a row, and it does not say in what unit: give time_unit" \
    'motion{ file = "plain.csv", units = "m" }'
script "motion: run.trocar: it is a simulated run" 'motion{ file = "run.trocar" }'
script "drive: register the motion first" 'm:drive{ tool = tip, name = "left" }'
script "drive: the motion has 2 tools" 'm:drive{ tool = tip }'
script "drive: it has no tool 'lift': choose from left, right" 'm:drive{ tool = tip, name = "lift" }'
script "drive: to must be from 1 to 2" 'm:drive{ tool = tip, name = "left", from = 1, to = 3 }'
script "drive: 'right' has no gripper angle" 'm:drive{ tool = tip, name = "right", gripper = { open = 1, shut = 0 } }'
script "register: from has 1 landmarks, and to has 0" 'm:register{ from = { {0, 0, 0} }, to = {} }'
script "a motion has no 'drove': did you mean 'drive'?" 'm:drove{}'
