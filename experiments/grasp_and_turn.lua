-- A grasper reaches through a port, takes the free edge of a flap, lifts it and rolls it by 45 degrees.
world{ drag = 8, solver = param("solver", "explicit") }
local thickness = 0.005
local flap = tissue{ name = "liver", box = {0.07, thickness, 0.045}, at = {0.035, thickness / 2, 0}, voxel = 0.0025,
                     young = 1.5e4, mass_scale = 4 }
flap:pin{ min = {0.0699, -1, -1}, max = {1, 1, 1} }
-- The flap overhangs its bed, to leave room for the lower jaw.
probe{ box = {0.062, 0.004, 0.055}, at = {0.043, -0.002, 0} }
local held = flap:point{0.005, thickness / 2, 0}
local across = { flap:point{0.005, thickness / 2, -0.002}, flap:point{0.005, thickness / 2, 0.002} }
local port = vec{-0.1, thickness / 2, 0}
local jaws = grasper{ at = {-0.012, thickness / 2, 0}, jaw = { length = 0.016, width = 0.008 }, opening = 0.012,
                      force = 0.6, friction = 0.8 }
jaws:mount{ port = port, axis = {1, 0, 0}, tip = {0, 0, 0} }
local releases = {}
on("released", function(release) table.insert(releases, release.cause) end)

jaws:steer{ insertion = 0.102, time = 0.3, ease = true }
capture("grasp_and_turn-open", { azimuth = -25, elevation = 20, zoom = 0.8 })
jaws:close{ time = 0.3 }
wait(0.2)
expect(jaws:holding() and measure("gap", jaws:gap()) < thickness, "the jaws do not squeeze the flap")
local start, grip = held:position(), (held:position() - jaws:position()):length()

jaws:move{ by = {0.005, 0.025, 0}, time = 0.6, ease = true }
jaws:steer{ roll = 45, time = 0.6, ease = true }
wait(0.4)
local shaft = (jaws:position() - port) / (jaws:position() - port):length()
local edge = across[2]:position() - across[1]:position()
local level = vec{0, 0, 1}
expect_near("turned", math.deg(math.atan(level:cross(edge):dot(shaft), level:dot(edge))), 45, 0.05)
expect_near("lifted", held:position().y - start.y, 0.025 + grip * shaft.y, 0.03)
expect(math.abs(measure("slip", (held:position() - jaws:position()):length() - grip)) < 0.0005, "the flap crept")
capture("grasp_and_turn", { azimuth = -35, elevation = 22, zoom = 0.7 })

jaws:open{ time = 0.1 }
jaws:steer{ insertion = 0.085, time = 0.3 }
wait(0.6)
expect(#releases == 1 and releases[1] == "opened", "the jaws should let go once, when they open")
expect(measure("fell to", held:position().y) < thickness, "the flap did not fall back")
