-- An attachment is a spring of its compliance, reports its force, and breaks at its limit.
local block = tissue{ box = {0.012, 0.012, 0.012}, voxel = 0.003, young = 1e5, damping = 30 }
local weight = block:stats().mass * 9.81
local hook, top = forceps{ at = {0, 0.02, 0} }, block:point{0.0001, 0.006, 0}
local spring = attach{ point = top, to = hook, compliance = 0.1, break_force = 3 * weight }
local releases = {}
on("released", function(event) releases[#releases + 1] = event end)
settle{ speed = 1e-5, timeout = 3 }
expect_near("force", spring:force().y, -weight, 0.002)
expect_near("on the tool", hook:wrench().force.y, -weight, 0.002)
expect_near("stretch", 0.006 - top:position().y, 0.1 * weight, 0.005)

local anchor = attach{ point = block:point(top:position() - vec{0, 0.012, 0}), to = forceps{} }
hook:move{ by = {0, 0.1 * weight, 0}, time = 0.2 }
wait(0.3)
expect_near("pulled", spring:force().y, -(0.006 + 0.1 * weight - top:position().y) / 0.1, 0.005)
expect_near("statics", anchor:force().y + spring:force().y, -weight, 0.01)
hook:move{ by = {0, 0.15 * weight, 0}, time = 1 }
expect(not spring:holding() and spring:force():length() == 0, "it did not break")
expect(#releases == 1 and releases[1].attachment == spring and releases[1].cause == "broke", "there was no event")
expect_near("broke at", -releases[1].force.y, 3 * weight, 0.01)
anchor:release()
anchor:release()
expect(#releases == 2 and releases[2].cause == "removed", "releasing it should tell once")

local ball = probe{ sphere = 0.003, at = {0.3, -0.02, 0}, mass = 0.002 }
local beam = tissue{ box = {0.012, 0.006, 0.012}, at = {0.3, 0, 0}, voxel = 0.003, young = 1e5, damping = 30 }
local mount = beam:pin{ min = {-1, 0.0029, -1}, max = {1, 1, 1} }
block:pin{ min = {-1, -1, -1}, max = {1, 1, 1} }
attach{ point = beam:point{0.3, -0.003, 0}, to = ball }
wait(1)
expect_near("a hanging ball", mount:wrench().force.y, -9.81 * (0.002 + beam:stats().mass), 0.005)
