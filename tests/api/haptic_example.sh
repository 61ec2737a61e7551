#!/usr/bin/env bash
# haptic_example.sh PROGRAM: in the C example the model beats holding the last force, and Lua has the same model.
# shellcheck source=tests/support/shell.sh
source "$SOURCE/tests/support/shell.sh"

"$1" 12 >errors.txt
awk 'NR > 1 && $2 < ($1 == "slide" ? 0.75 : 0.3) * $4 { good++ } END { exit good != 3 }' errors.txt ||
    fail "the model is little better than holding the last force: $(cat errors.txt)"

cat >model.lua <<'LUA'
tissue{ box = {0.06, 0.03, 0.06}, at = {0, -0.015, 0}, resolution = 12 }:pin{ min = {-1, -1, -1}, max = {1, -0.03, 1} }
local ball = probe{ sphere = 0.012, at = {0, 0.05, 0} }
expect(ball:force_model().kind == "free", "a far tool must be free")
ball:move{ to = {0, 0.007, 0}, time = 1, ease = true }
wait(0.5)
local model = ball:force_model()
expect(model.kind == "contact" and model.normal.y > 0.99 and model.step == 90, "the ball must be in contact")
expect_near("force", model:at{}.force.y, ball:wrench().force.y, 1e-6)
local deeper = model:at{ position = model.position - {0, 0.001, 0} }
expect_near("stiffness", (deeper.force.y - model.force.y) / 0.001, model.stiffness[2].y, 1e-3)
expect(model:at{ position = {0, 0.05, 0} }.force:length() == 0, "contact must not pull")
LUA
expect_exit 0 stiffness run model.lua --threads 1
