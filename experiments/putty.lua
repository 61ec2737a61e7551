-- The same ball is pressed into putty and into elastic tissue. Only the putty keeps the dent.
world{ gravity = {0, 0, 0}, drag = 20, solver = param("solver", "explicit") }
local depth = 0.007

local function pad(name, x, plastic)
  local body = tissue{ name = name, box = {0.05, 0.02, 0.05}, at = {x, -0.01, 0}, voxel = 0.0025, plastic = plastic,
                       colour = plastic and "#c9b79c" or nil }
  body:pin{ min = {-1, -1, -1}, max = {1, -0.0199, 1} }
  local ball = probe{ sphere = 0.011, at = {x, 0.011, 0} }
  ball:move{ by = {0, -depth, 0}, time = 0.3, wait = false }
  return { ball = ball, top = body:point{x, 0, 0} }
end

local putty, elastic = pad("putty", -0.03, { yield = param("yield", 0.02), creep = 20, cap = 0.6 }), pad("liver", 0.03)
wait(0.8)
expect(putty.ball:wrench().force.y < 0.3 * elastic.ball:wrench().force.y, "the putty did not give way")
putty.ball:move{ by = {0, 0.022, 0}, time = 0.2, wait = false }
elastic.ball:move{ by = {0, 0.022, 0}, time = 0.2 }
wait(0.5)
expect(measure("dent in putty", -putty.top:position().y) > 0.7 * depth, "the putty sprang back")
expect(math.abs(measure("dent in tissue", elastic.top:position().y)) < 0.01 * depth, "the elastic tissue kept a dent")
capture("putty", { azimuth = 10, elevation = 35, zoom = 0.9 })
