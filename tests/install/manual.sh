#!/usr/bin/env bash
# The man page and bash's completion have every command and option that the help has.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"
# shellcheck source=packaging/completion/trocar.sh
source "$SOURCE/packaging/completion/trocar.sh"
compopt() { COMPREPLY+=("[$2]"); } # The real one works only at a prompt.

# offers WORD...: what Tab gives at the end of those, on one line.
offers() {
    COMP_WORDS=("$TROCAR" "$@") COMP_CWORD=$#
    _trocar "$TROCAR"
    echo "${COMPREPLY[*]}"
}
expect_offers() { [[ $(offers "${@:2}") == "$1" ]] || fail "after '${*:2}' it offers '$(offers "${@:2}")'"; }

"$TROCAR" --man | sed 's/\\f[BIR]//g; s/\\&//g; s/\\-/-/g' >page.txt
commands=$("$TROCAR" --help | awk '/^  [a-z]/ { print $1 }' | xargs)
expect_offers "$commands" help ""
for command in $commands; do
    flags=$("$TROCAR" "$command" --help | awk '/^  --/ { print $1 }' | xargs)
    expect_offers "$flags" "$command" --
    sed -n "/^.SH OPTIONS/,/^.SH/p; /^.SS $command\$/,/^.S[SH]/p" page.txt >section.txt
    for flag in $flags; do grep -qE -- "^$flag( |\$)" section.txt || fail "the man page lacks $command $flag"; done
done

touch wet.lua
expect_offers "replay render report" re
expect_offers "wedge [filenames] wet.lua" run we
expect_offers "tasks/incision [filenames]" studio --no-open tasks/i
expect_offers "[default]" replay we
expect_offers "[default]" run wedge -o we
expect_offers "" run wedge --seed ""
expect_offers "avx2 avx512" selftest --backend a
expect_offers "avx2 avx512" selftest --backend = a
expect_offers "dark light" render --background =
expect_offers "tasks/closure [filenames]" score --rubric tasks/c
expect_offers "" nonsense ""
