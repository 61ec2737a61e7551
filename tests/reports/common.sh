# shellcheck shell=bash
# shellcheck source=tests/support/pages.sh
source "$SOURCE/tests/support/pages.sh"
here=$SOURCE/tests/reports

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
