#!/usr/bin/env bash
# Lost and frozen samples, rests and gaps.
# shellcheck source=tests/motion/common.sh
source "$SOURCE/tests/motion/common.sh"

# track AWK [FLAGS...]: 201 rows at 100 Hz. The code may change x, in mm, which is 50 + i / 2, or skip the row.
track() {
    awk "BEGIN { print \"t,x_mm,y_mm,z_mm\"
        for (i = 0; i <= 200; i++) { x = 50 + i / 2; $1; print i / 100 \",\" x \",0,0\" } }" >t.csv
    import t.csv "${@:2}"
}
track ''
expect_tool 0 201 0 0 0 0 100
for lost in 0 '"NaN"' '""' '"-3.697314E28"'; do
    track "if (i == 0 || i == 20 || (i > 100 && i < 140) || i == 200) x = $lost"
    expect_tool 0 159 42 0 2 0 99
done
expect_sql "SELECT count(*), (SELECT count(*) FROM clock), sum(step = 21) FROM poses" "159|201|0"
expect_sql "SELECT text FROM events WHERE kind = 'warning'" "tool: dropped 42 lost and 0 frozen of its 201 samples"

track 'if (i == 9) { print "NaN,NaN,NaN,NaN"; continue }'
expect_tool 0 200 1 0 1 0 100
track 'if (i > 50 && i < 100) continue'
expect_tool 0 152 0 0 1 0 100
track 'if (i > 50 && i < 101) continue'
expect_tool 0 151 0 0 0 1 74.5
track 'if (i > 50 && i < 101) continue' --max-gap 0.6
expect_tool 0 151 0 0 1 0 100
track 'if (i % 100 != 0) continue'
expect_tool 0 3 0 0 0 0 100

# Frozen: it jumps to where it would have been.
track 'x = 50 + (i - i % 2) / 2'
expect_tool 0 101 0 100 0 0 100
track 'if (i > 50 && i < 54) x = 75'
expect_tool 0 198 0 3 1 0 100
track 'if (i > 50 && i < 150) x = 75'
expect_tool 0 102 0 99 0 1 50

# At rest: it goes on from where it was.
track 'if (i > 50) x = i < 150 ? 75 : x - 50'
expect_tool 0 201 0 0 0 0 50
track 'x = i < 5 ? 55 : i > 195 ? 245 : 50 + i'
expect_tool 0 201 0 0 0 0 190
track 'x = 50 + int(i / 40)'
expect_tool 0 201 0 0 0 0 5
for still in 50 0; do
    track "x = $still"
    expect_tool 0 201 0 0 0 0 0
done

# A tracker that jitters has no exact rests, even at the ends.
jitter='seed = (75 * seed + 74) % 65537; x += seed / 655370'
track "$jitter"
expect_json '.tools[0].frozen == 0'
track "$jitter; if (i >= 150) x = 125; if (i <= 30) x = 65"
expect_json '.tools[0] | .frozen == 80 and .samples == 121'
track 'x = 50 + 100 * (i < 150 ? (1 - cos(i * 3.14159265 / 150)) / 2 : 1)'
expect_tool 0 201 0 0 0 0 100

track 'if (i == 20) x = 900'
expect_json '.warnings ==
    ["tool: at 0.2 s it leaps 0.8405 m in 0.01 s, which no hand does: check that sample, and the units"]'

# middle HEADING USUAL ROW: five rows, 10 mm apart, of which that is the third.
middle() {
    printf '%s\n' "t,x,y,z,$1" "0,10,5,5,$2" "0.1,20,5,5,$2" "0.2,$3" "0.3,40,5,5,$2" "0.4,50,5,5,$2" >five.csv
    import five.csv --units mm
}
for row in 0,0,0,OK -9999,-9999,-9999,OK 999.0,999.0,999.0,OK \
    9,9,9,{"Out of Volume",NOT_VISIBLE,NotTracked,BAD,ERROR,fail,"Too Few Markers"}; do
    middle status OK "$row"
    expect_tool 0 4 1 0 1 0 40
done
for status in "No error" "Partially Out of Volume"; do
    middle status OK "30,5,5,$status"
    expect_json '.tools[0].samples == 5 and .warnings == []'
done
middle status OK 30,5,5,Wobbly
expect_json '.tools[0].samples == 5 and (.warnings[0] | test("column 5 has statuses such as .Wobbly"))'
middle status 0 30,5,5,0
expect_json '.warnings == []'

# The origin is a place too.
track 'x = (i < 100 ? 100 - i : i - 100) * 3'
expect_tool 0 201 0 0 0 0 600
track 'x = i / 2'
expect_tool 0 201 0 0 0 0 100
track 'x = i < 50 ? 0 : (i - 50) ^ 3 / 33750'
expect_tool 0 201 0 0 0 0 100
track 'x = i - 100'
expect_tool 0 201 0 0 0 0 200

printf '%s\n' t,xa,ya,za,xb,yb,zb,valid_a 0,1,1,1,0,0,0,1 0.1,70,1,1,0,0,0,0 0.2,3,1,1,0,0,0,1 \
    0.2,9,1,1,0,0,0,1 >two.csv
import two.csv --units mm
expect_json '(.tools | length) == 1 and any(.warnings[]; test("b is lost in every frame"))'
expect_tool 0 2 2 0 0 0 2
