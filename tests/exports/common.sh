# shellcheck shell=bash
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
here=$SOURCE/tests/exports

# record NAME ARGUMENTS...: runs one of the scenarios in this folder to NAME.trocar.
record() {
    expect_exit 0 hash run "$here/$1.lua" -o "$1.trocar" --threads 1 --force "${@:2}"
}

hash_of() { "$TROCAR" info "$1" --json 2>/dev/null | jq -er .hash; }

# need COMMAND...: skips the test unless that works, or fails it where the readers should have been installed.
need() {
    "$@" >/dev/null 2>&1 && return
    [[ -z ${TROCAR_READERS_REQUIRED:-} ]] || fail "a reader is missing: $*"
    echo "Skipped, since a reader is missing. .ci/readers installs it."
    exit 77
}
