# shellcheck shell=bash
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

# record NAME [ARGUMENTS...]: runs the scenario on standard input into NAME.trocar.
record() {
    local name=$1
    shift
    cat >"$name.lua"
    "$TROCAR" run "$name.lua" -o "$name.trocar" --force "$@" >/dev/null
}

# expect_near PATH VALUE TOLERANCE: in the last JSON. The value is a jq expression, and the tolerance is absolute.
expect_near() {
    jq -e "(1 | atan * 4) as \$pi | ($1) != null and (($1) - ($2) | fabs) <= $3" out.txt >/dev/null ||
        fail "$1 is $(jq "$1" out.txt), and should be within $3 of $2"
}

# A probe that goes `far` metres in `time` seconds.
# stroll NAME [ARGUMENTS...]
stroll() {
    record "$@" <<'LUA'
param("trainee", "")
probe{ name = "hand", sphere = 0.001 }:move{ by = {param("far", 0.1), 0, 0}, time = param("time", 1.0) }
LUA
}
