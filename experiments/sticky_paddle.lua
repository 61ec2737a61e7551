-- A sticky paddle lifts a loose slab. On a slab that is pinned down, it lets go at its stickiness times the area.
world{ drag = 5, solver = param("solver", "explicit") }
local g, side, stickiness = 9.81, 0.024, param("stickiness", 500)
floor{}
local slab = tissue{ name = "liver", preset = "liver", box = {side, 0.01, side}, at = {0, 0.005, 0}, voxel = 0.002 }
local paddle = probe{ box = {0.03, 0.002, 0.03}, at = {0, 0.013, 0}, stickiness = stickiness }
local lost
on("contact_ended", function(contact) if contact.tool == paddle then lost = contact end end)

paddle:move{ by = {0, -0.0023, 0}, time = 0.2, ease = true }
paddle:move{ by = {0, 0.015, 0}, time = 0.5, ease = true }
wait(0.4)
expect(measure("lifted", slab:stats().min.y) > 0.012 and not lost, "the slab did not come with the paddle")
expect_near("weight", -paddle:wrench().force.y, g * slab:stats().mass, 0.02)
capture("sticky_paddle", { elevation = 12, zoom = 0.7 })

local bottom = slab:stats().min.y
slab:pin{ min = {-1, -1, -1}, max = {1, bottom + 0.001, 1} }
paddle:move{ by = {0, 0.004, 0}, time = 1.5, wait = false }
local peak = 0
for _ = 1, 90 do
  step()
  peak = math.max(peak, -paddle:wrench().force.y)
end
expect_near("limit", peak, stickiness * side * side, 0.1)
expect(lost and paddle:wrench().force:length() == 0, "the paddle never let go")
capture("sticky_paddle-lost", { elevation = 12, zoom = 0.7 })
