# shellcheck shell=bash
# What the shell tests share. Each runs in an empty folder of its own, with TROCAR and SOURCE set by CTest.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# expect_exit STATUS WORDS ARGUMENTS...: runs trocar, and wants that status and those words in what it says.
expect_exit() {
    local expected=$1 words=$2 status=0
    shift 2
    "$TROCAR" "$@" >out.txt 2>err.txt || status=$?
    if [[ $status != "$expected" ]] || ! cat out.txt err.txt | grep -F -- "$words" >/dev/null; then
        cat out.txt err.txt >&2
        fail "trocar $* gave status $status; expected $expected and '$words'"
    fi
}

# expect_json CONDITION: the last output was one JSON object, of which the condition holds.
expect_json() {
    jq -se "length == 1 and (.[0] | $1)" out.txt >/dev/null || fail "$1 does not hold of $(cat out.txt)"
}
