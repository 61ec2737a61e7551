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

# The origin is a place too.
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
