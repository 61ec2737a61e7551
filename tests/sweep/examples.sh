#!/usr/bin/env bash
# The shipped studies give the right answers, when run as the comments at their tops say.
# shellcheck source=tests/sweep/support.sh
source "$SOURCE/tests/sweep/support.sh"
ln -s "$SOURCE/experiments" experiments
trocar() { "$TROCAR" "$@"; }
follow() { eval "$(sed -n 's/^--   //p' "experiments/sweeps/$1.lua")" >"$1.txt"; }

# expect_answer FILE WORDS EXPECTED RELATIVE_TOLERANCE: of the number that follows those words.
expect_answer() {
    grep -oP "$2 \K[0-9.]*[0-9]" "$1" | jq -se "length == 1 and (.[0] / $3 - 1 | fabs) <= $4" >/dev/null ||
        fail "expected '$2 $3' in $(cat "$1")"
}

# The reference is CalculiX's, as in tests/acceptance/sag.lua, and is itself converged within 1%.
follow convergence
expect_answer convergence.txt "converges to" 0.0009197 0.01
# Between first and second order, as trilinear elements should be.
expect_answer convergence.txt "order" 1.5 0.33
expect_exit 0 "3 ok" sweep experiments/sweeps/convergence.lua --set resolution=4,6,8 -o uneven
[[ $(sqlite3 uneven/results.sqlite <experiments/sweeps/convergence.sql) == *"No estimate"* ]] ||
    fail "it extrapolated from uneven steps"

# The curve's closed form has no grips, which stiffen the strip by about 2%.
follow stiffness_fit
expect_answer stiffness_fit.txt "young =" 7300 0.03
expect_answer stiffness_fit.txt "stiffening =" 0.8 0
grep -q "edge of the grid" stiffness_fit.txt && fail "the best fit is inside the grid"
expect_exit 0 "(2 reused)" sweep experiments/sweeps/stiffness_fit.lua --set young=7e3 --set stiffening=0,0.4 -o fit
[[ $(sqlite3 fit/results.sqlite <experiments/sweeps/stiffness_fit.sql) == *"edge of the grid"* ]] ||
    fail "it trusted a fit at the edge of the grid"
