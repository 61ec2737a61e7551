-- FLS-style: close a gaping wound with four stitches, each through its two marks, leaving no gap and tearing none out.
local attempt, ink, pad = include("lib/attempt.lua"), include("lib/ink.lua"), include("lib/pad.lua")
world{ gravity = {0, 0, 0}, drag = 10 }

local size, bite = vec(0.048, 0.01, 0.034), 0.004
local wound, marks = { vec(-0.014, 0, 0), vec(0.014, 0, 0) }, {}
for i = 1, 4 do
  local x = 0.0065 * (i - 2.5)
  marks[2 * i - 1], marks[2 * i] = vec(x, 0, -bite), vec(x, 0, bite)
end
local skin = { thickness = 0.002, young = 5e4, prestrain = 0.13, facing = {0, 1, 0} }
local body = tissue{ name = "fat", box = size, at = {0, -size.y / 2, 0}, voxel = 0.002, mass_scale = 30, skin = skin,
                     inclusions = ink.dots({}, marks, skin) }
pad.clamp_base(body, size)
pad.clamp_sides(body, size)

local sites = {}
for i = 1, #marks // 2 do
  local far, near = marks[2 * i - 1], marks[2 * i]
  sites[i] = { marks = { body:point(far), body:point(near) }, closed = 0.0002,
               lips = { body:point{far.x, -0.0005, -0.0001}, body:point{far.x, -0.0005, 0.0001} } }
end

local knife = scalpel{ name = "wounding knife", edge = {{0, 0, 0}, {0, 0.02, 0}}, at = wound[1] - vec(0, 0.006, 0) }
knife:move{ by = wound[2] - wound[1], time = 0.2 }
knife:remove()
wait(0.8)

-- The needle is not simulated, so its driver touches nothing: a stitch joins the places where it went in and came out.
local driver = grasper{ name = "needle driver", jaw = { length = 0.006, width = 0.0016 }, opening = 0.0002,
                        collides_with = {2}, at = {0.02, 0.02, -0.01}, rotation = { axis = {0, 0, 1}, degrees = -120 } }
local tongs = forceps{ name = "forceps", radius = 0.002, at = {-0.025, 0.02, 0.005},
                       rotation = { axis = {0, 0, 1}, degrees = 35 } }
-- The thread starts just taut, and tears out of this soft skin at about twice the tension that keeps the wound shut.
local function sew(from, to)
  return stitch{ from = from, to = to, length = (to:position() - from:position()):length(), speed = 0.02,
                 max_tension = 0.5 }
end

task{ name = "Wound closure", line = wound, marks = marks, tools = {driver, tongs}, start = now(),
      rubric = "closure.json", synthetic = attempt.is_synthetic }
attempt.make("attempts/closure.lua", { pad = body, sites = sites, driver = driver, forceps = tongs, sew = sew })
