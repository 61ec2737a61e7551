# shellcheck shell=bash
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

# record TASK OPTIONS...: makes attempt.trocar.
record() { expect_exit 0 "" run "$SOURCE/experiments/tasks/$1.lua" -o attempt.trocar --force --json "${@:2}"; }

# These two leave the score in out.txt.
careful_attempt_passes() {
    record "$@"
    expect_json '.warnings == []'
    expect_exit 0 "" score attempt.trocar --verify --json
    expect_json '.verification == "replay" and .synthetic and .grade.passed and .grade.score >= 90'
    expect_json '.incidents == []'
}

clumsy_attempt_fails() {
    record "$@" --set skill=0
    expect_exit 1 "" score attempt.trocar --json
    expect_json '.synthetic and (.grade.passed | not) and .grade.score < 45'
}

expect_critical() {
    for metric; do expect_json "any(.grade.criteria[]; .critical and (.met | not) and .metric == \"$metric\")"; done
}

expect_incidents() {
    for kind; do expect_json "any(.incidents[]; .kind == \"$kind\")"; done
}

# expect_close A B TOLERANCE, where each is a jq expression.
expect_close() { expect_json "(($1) - ($2) | fabs) <= $3"; }

query() { sqlite3 attempt.trocar "$1"; }
