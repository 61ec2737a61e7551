-- Each jaw presses with its force. The grasper carries and turns what it holds, slips past 2 μ N, and tells of it.
world{ gravity = {0, 0, 0} }
local force, mu = param("force", 0.4), param("friction", 0.6)
local strip = tissue{ box = {0.03, 0.004, 0.008}, at = {0.015, 0, 0}, voxel = 0.002, young = 5e4, poisson = 0.3,
                      damping = 20 }
local tail, top, bottom = strip:point{0.03, 0, 0}, strip:point{0.004, 0.002, 0}, strip:point{0.004, -0.002, 0}
local jaws = grasper{ at = {0.002, 0, 0}, jaw = { length = 0.016, width = 0.014 }, opening = 0.008,
                      force = force, friction = mu }
local causes = {}
on("released", function(event) causes[#causes + 1] = event.tool == jaws and event.body == strip and event.cause end)
expect(not jaws:holding(), "it holds before it has closed")
jaws:close{ time = 0.1 }
wait(0.2)
expect(jaws:holding(), "it does not hold")
expect_near("gap", top:position().y - bottom:position().y, jaws:gap(), 0.002)
-- Between the bounds of a slab that is free to spread and one that cannot.
local strain = force / (0.01 * 0.008) / 5e4
expect(measure("squeeze", 1 - jaws:gap() / 0.004) < strain and 1 - jaws:gap() / 0.004 > 0.6 * strain,
       "the squeeze is wrong")

jaws:move{ by = {0, 0.01, 0}, turn = { axis = {0, 0.6, 0.8}, degrees = 90 }, time = 0.5, ease = true }
jaws:move{ to = {0.002, 0, 0}, rotation = { axis = {1, 0, 0}, degrees = 0 }, time = 0.5, ease = true }
wait(0.3)
expect(measure("strayed", (tail:position() - vec{0.03, 0, 0}):length()) < 5e-4, "it did not bring the strip back")

local anchor = strip:pin{ min = {0.027, -1, -1}, max = {1, 1, 1} }
anchor:move{ by = {0.02, 0, 0}, time = 2, wait = false }
local peak = 0
for _ = 1, 120 do
  step()
  peak = math.max(peak, jaws:wrench().force.x)
end
expect_near("peak", peak, 2 * mu * force, 0.05)
expect(not jaws:holding() and #causes == 1 and causes[1] == "slipped", "it should tell once that it slipped")
anchor:remove()
strip:pin{ min = {-1, -1, -1}, max = {1, 1, 1} }

jaws:open()
jaws:move{ to = {0, 0.1, 0} }
local bead = probe{ sphere = 0.002, at = {0.002, 0.1005, 0}, mass = 0.002, friction = 0 }
jaws:close()
world{ gravity = {0, 0, -9.81} }
jaws:move{ by = {0, 0, 0.02}, time = 0.3, ease = true }
wait(0.2)
expect_near("a ball's gap", jaws:gap(), 0.004, 0.01)
expect_near("a ball is lifted", bead:position().z, 0.02, 0.01)
expect_near("a ball's weight", jaws:wrench().force.z, -0.002 * 9.81, 0.01)
