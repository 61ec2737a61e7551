#!/usr/bin/env bash
# `bench` lists what differs from a baseline, and rewrites one.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

committed=$SOURCE/experiments/baseline.json
echo "== Differences are named, and one flag rewrites just the runs that were made"
jq '(.phases[] | select(.benchmark == "liver" and .resolution == 16 and .phase == "cut")) |=
        (.pieces = 7 | .broken_edges = 1 | .hash = "0123456789abcdef")
    | del(.phases[] | select(.benchmark == "ring" and .resolution == 16 and .phase == "grasped"))' \
    "$committed" >edited.json
coarse=(bench --resolution 16 --baseline edited.json)
expect_exit 1 "liver at 16, cut: pieces is 2, and the baseline has 7" "${coarse[@]}"
grep -F "ring at 16, grasped: it is not in the baseline" out.txt
expect_exit 1 "differences" "${coarse[@]}" --json
expect_json '[.baseline.differences[].what] == ["hash", "pieces", "broken_edges", "phase"]
    and (.baseline.identical | not)'
expect_exit 0 "4 DIFFERENCES" "${coarse[@]}" --update-baseline
cmp edited.json "$committed"
expect_exit 0 '"identical":true' "${coarse[@]}" --json --threads 3
# Two cuts cross 17 x 9 edges each, and the pin carries the box's weight.
expect_json '.baseline.phases[4] | .phase == "cut again" and .pieces == 4 and .broken_edges == 306
             and (.force / (-0.0005 * 1050 * 9.81) - 1 | fabs) < 0.005'

echo "== Any mesh"
cp "$SOURCE/tests/fixtures/wedge.obj" 'my "wedge".obj'
own=(bench --mesh 'my "wedge".obj' --resolution 8)
expect_exit 0 "What is new was not checked" "${own[@]}"
expect_exit 2 "own.json: No such file" "${own[@]}" --baseline own.json
expect_exit 0 "Wrote own.json" "${own[@]}" --baseline own.json --update-baseline
expect_exit 0 "All 6 phases" "${own[@]}" --baseline own.json --backend scalar
sed -i 's/^v 0 20 0$/v 0 19 0/' 'my "wedge".obj'
expect_exit 1 'my "wedge".obj at 8, built: hash is' "${own[@]}" --baseline own.json

echo "== Bad input changes no file"
cp own.json kept.json
(
    trap '' XFSZ
    ulimit -f 1
    "$TROCAR" "${own[@]}" --baseline own.json --update-baseline 2>&1 || true
) |
    grep -F "own.json: cannot write it: File too large"
expect_exit 2 "missing.stl" bench --mesh missing.stl --baseline own.json --update-baseline
cmp own.json kept.json
expect_exit 2 "resolution" bench --resolution 1000
expect_exit 2 "cannot write it" "${own[@]}" --baseline nowhere/own.json --update-baseline
refused() {
    cp bad.json kept.json
    expect_exit 2 "$1" "${own[@]}" --baseline bad.json --update-baseline
    cmp bad.json kept.json
}
head -c 300 own.json >bad.json && refused "line 5 is not JSON"
echo '{"name": "something else"}' >bad.json && refused "it is not a baseline"
jq '.baseline_format = 2' own.json >bad.json && refused "from a newer Trocar"
jq 'del(.phases[2].phase)' own.json >bad.json && refused "row 3 needs"
