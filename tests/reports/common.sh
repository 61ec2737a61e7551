# shellcheck shell=bash
# A test's first argument is 1 if the build has the pages.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
here=$SOURCE/tests/reports

# need COMMAND...: skips the test unless that works, or fails it where everything should have been installed.
need() {
    "$@" >/dev/null 2>&1 && return
    [[ -z ${TROCAR_PAGES_REQUIRED:-} ]] || fail "this does not work: $*"
    echo "Skipped, since this does not work: $*. ./setup and .ci/pages install what it needs."
    exit 77
}
need test "$1" = 1

# record FILE NAME=VALUE...: an attempt at cut.lua.
record() {
    local settings=("${@:2}")
    mkdir -p "$(dirname "$1")"
    expect_exit 0 hash run "$here/cut.lua" -o "$1" --threads 1 "${settings[@]/#/--set=}"
}

# What a page says with no script, on one line.
text_of() { sed -n '/^<main>/,/^<\/main>/p' "$1" | tr '\n' ' ' | sed 's/<[^>]*>/ /g; s/  */ /g'; }
says() { [[ $(text_of "$1") =~ $2 ]] || fail "$1 does not say '$2': $(text_of "$1")"; }
lacks() { ! grep -qiE -- "$2" "$1" || fail "$1 has '$2'"; }
