#!/usr/bin/env bash
# The Lua annotations for editors say what the program really takes and gives.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

cp "$SOURCE"/tests/install/{annotations,probes}.lua "$SOURCE/experiments/motion/synthetic_incision.csv" .
# The program cannot list its keys, so it is asked about every word that might be one.
{
    grep -rhoE '"[a-z][a-z_]*"' "$SOURCE"/{scripting,api,render/view.c,packaging/lua}
    grep -rhoE '\b[A-Z_]+\([a-z][a-z_]*,' "$SOURCE"/{api,engine/commands.h,kernels/fabric_traits.h}
    grep -rhoE '(@field |:)[a-z_]+' "$SOURCE/packaging/lua"
} | grep -oE '[a-z][a-z_]*' | sort -u >words.txt

# check STATUS WORDS [SED SCRIPT]: with the annotations edited in that way.
check() {
    echo "return [==[$(sed "${3:-}" "$SOURCE"/packaging/lua/*.lua)]==], [[$(cat words.txt)]]" >inputs.lua
    expect_exit "$1" "$2" run annotations.lua --force --threads 1
}
check 0 "hash"

echo "== Drift of every kind is seen"
check 1 "trocar.TissueOptions lacks young" '/@field young? number In pascals/d; /^function now/d; /Tool:gap/d
    s/@field peak /@field summit /; s/@field wire?/@field gauge?/; /^---| "severed"/d'
for complaint in "the globals lacks now" "trocar.Tool lacks gap" "trocar.Contact lacks peak" \
    "trocar.Contact has summit, but the program does not" "trocar.NeedleOptions has gauge" \
    "trocar.EventName lacks severed"; do
    grep -qF "$complaint" err.txt || fail "it did not say that $complaint"
done
