# shellcheck shell=bash
# For tests of what npm's packages build. Their first argument is 1 if the build has the pages.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

# need COMMAND...: skips the test unless that works, or fails it where everything should have been installed.
need() {
    "$@" >/dev/null 2>&1 && return
    [[ -z ${TROCAR_PAGES_REQUIRED:-} ]] || fail "this does not work: $*"
    echo "Skipped, since this does not work: $*. ./setup and .ci/pages install what it needs."
    exit 77
}
need test "$1" = 1
