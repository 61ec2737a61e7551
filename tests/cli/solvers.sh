#!/usr/bin/env bash
# Choosing a solver, and what XPBD says when it has too few substeps.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

cat >block.lua <<'END'
local substeps = param("substeps", 0)
world{ solver = param("solver", "xpbd"), substeps = substeps > 0 and substeps or "auto", drag = 60 }
local block = tissue{ box = {0.04, 0.03, 0.04}, at = {0, 0.015, 0}, voxel = 0.005, young = 4e4, sleep = false }
block:pin{ min = {-1, -1, -1}, max = {1, 1e-4, 1} }
local top = block:point{0, 0.03, 0}
wait(0.3)
measure("sag", 0.03 - top:position().y)
END

expect_exit 2 'solver must be "explicit" or "xpbd"' run block.lua --set solver=XPBD
expect_exit 2 "would be unstable" run block.lua --force --set solver=explicit --set substeps=8
expect_exit 0 "sag" run block.lua --force --json --set solver=explicit
truth=$(jq .measures.sag out.txt)
expect_exit 0 "sag" run block.lua --force --json
expect_json ".warnings == [] and (.measures.sag / $truth - 1 | fabs) < 0.05"

# The softness that it warns of is within a factor of one and a half of the truth.
for substeps in 20 12 8; do
    expect_exit 0 "had $substeps substeps and needs 70" run block.lua --force --json --set substeps=$substeps
    expect_json "(.warnings[0] | capture(\"about (?<soft>[0-9]+)% too soft\").soft | tonumber) / 100
                 / (.measures.sag / $truth - 1) | . > 1 / 1.5 and . < 1.5"
done
expect_exit 0 "identical" replay block.trocar --backend scalar
expect_exit 0 '"pass":"project"' trace block.trocar --step 2 --substep 1
expect_exit 0 "sag" run block.lua --force --json --set substeps=70
expect_json '.warnings == []'
