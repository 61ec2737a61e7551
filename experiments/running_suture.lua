-- A needle holder drives a curved needle through both lips of a gaping incision, three times. The thread is drawn
-- through after each bite, which closes the wound, and a lock then holds it shut.
world{ gravity = {0, 0, 0}, drag = 15, solver = param("solver", "explicit") }
local pad = tissue{ name = "fat", box = {0.036, 0.01, 0.028}, at = {0, -0.005, 0}, voxel = 0.002, mass_scale = 20,
                    skin = { thickness = 0.002, young = 5e4, prestrain = 0.07, facing = {0, 1, 0} } }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0099, 1} }
for _, side in ipairs{-1, 1} do
  pad:pin{ box = {0.0002, 0.1, 0.1}, at = {0.018 * side, 0, 0} }
  pad:pin{ box = {0.1, 0.1, 0.0002}, at = {0, 0, 0.014 * side} }
end
local line, radius, places = 0.001, 0.005, {-0.005, 0, 0.005}
local lips = {}
for i, x in ipairs(places) do
  lips[i] = { pad:point{x, -0.0005, line - 0.0002}, pad:point{x, -0.0005, line + 0.0002} }
end
local function widest_gap()
  local widest = -1
  for _, pair in ipairs(lips) do widest = math.max(widest, pair[2]:position().z - pair[1]:position().z - 0.0004) end
  return widest
end
local view = { azimuth = 60, elevation = 45, zoom = 1.15 }

local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.02, 0}}, at = {-0.011, -0.005, line} }
knife:move{ by = {0.022, 0, 0}, time = 0.2 }
knife:remove()
wait(0.3)
expect(measure("open", widest_gap()) > 0.001, "the incision does not gape")

local height = 0.002
local hook = needle{ radius = radius, at = {places[1], height, line}, rotation = { axis = {0, 1, 0}, degrees = -90 },
                     thread = { points = { {places[1] - 0.002, 0.001, line + radius + 0.003}, {-0.02, 0.004, 0.02},
                                           {-0.045, 0.01, 0.035} }, spacing = 0.001, friction = 0.05 } }
on("slipped", function() expect(false, "the needle slipped") end)

-- A holder's jaws are on either side of the steel.
local function take_hold(position)
  local holder = grasper{ jaw = { length = 0.002, width = 0.0012, thickness = 0.0006 }, opening = 0.002, force = 20,
                          at = position, rotation = { axis = {0, 0, 1}, degrees = 90 } }
  holder:close{ time = 0.02 }
  return holder
end
local function hand_over(holder, position)
  local other = take_hold(position)
  holder:remove()
  return other
end
local function half_turn(holder)
  holder:move{ turn = { axis = hook:axis(), degrees = 180 }, about = hook:centre(), time = 0.4, ease = true }
end

local holder = take_hold(hook:swage())
for bite, x in ipairs(places) do
  if bite > 1 then
    holder:move{ by = vec(x, height, line) - hook:centre(), time = 0.4, ease = true }
    holder = hand_over(holder, hook:swage())
  end
  half_turn(holder)
  if bite == 2 then capture("running_suture-needle", view) end
  holder = hand_over(holder, hook:tip())
  half_turn(holder)
  while hook:tension(18) < 0.5 and hook:centre().y < 0.1 do
    holder:move{ by = vec(0.2, 1, 0.4) * (hook:tension(18) < 0.2 and 0.08 or 0.01) / 60 }
  end
end
expect(measure("punctures", hook:bites()) >= #places, "the needle missed")
hook:lock()
holder:open()
wait(0.4)
expect(math.abs(measure("closed", widest_gap())) < 0.0003, "the wound is still open, or its walls have crossed")
capture("running_suture", view)
