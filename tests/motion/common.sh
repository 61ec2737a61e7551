# shellcheck shell=bash
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

# import FILE [FLAGS...]: to r.trocar, with its report in out.txt.
import() { expect_exit 0 hash import "$@" -o r.trocar --force --json; }

# refused WORDS FILE [FLAGS...]
refused() {
    expect_exit 2 "$1" import "${@:2}" -o refused.trocar
    [[ -z $(find . -name 'refused.trocar*') ]] || fail "a refused import of $2 left a file"
}

# expect_sql QUERY ANSWER, of r.trocar.
expect_sql() {
    local answer
    answer=$(sqlite3 r.trocar "$1" | paste -sd ' ')
    [[ $answer == "$2" ]] || fail "$1 gave '$answer', not '$2'"
}

# expect_pose STEP TOOL TIME X Y Z QW QX QY QZ, to a micrometre and in either sign of the quaternion.
expect_pose() {
    local found
    found=$(sqlite3 r.trocar "SELECT * FROM poses_si WHERE step = $1 AND name = '$2'")
    [[ $(sqlite3 r.trocar "SELECT abs(time - $3) < 1e-9 AND abs(x - $4) + abs(y - $5) + abs(z - $6) < 1e-6
        AND abs(abs(qw * $7 + qx * $8 + qy * $9 + qz * ${10}) - 1) < 1e-6
        FROM poses_si WHERE step = $1 AND name = '$2'") == 1 ]] || fail "wanted the pose $*, and found '$found'"
}

# expect_tool INDEX SAMPLES LOST FROZEN BRIDGED SPLIT MILLIMETRES, of the last import.
expect_tool() {
    expect_json ".tools[$1] | [.samples, .lost, .frozen, .bridged, .split] == [$2, $3, $4, $5, $6]
        and (.path_length * 1000 - $7 | fabs) < 1e-4"
}
