-- Each way to make a fabric gives the particles that the manual says, and each method does its part.
world{ gravity = {0, 0, 0} }

local function expect_at(position, expected, what)
  expect((position - expected):length() < 1e-6, what .. " is at " .. tostring(position))
end

-- The ids of the particles that a frame carries off in its first step, when nothing else can keep up.
local function carried(make)
  local hand = frame{}
  local fabric = make(hand)
  local before, ids = fabric:positions(), {}
  hand:move{ by = {0, 0.0001, 0} }
  for id, position in ipairs(fabric:positions()) do
    if (position - before[id] - {0, 0.0001, 0}):length() < 1e-8 then ids[#ids + 1] = id end
  end
  fabric:remove()
  return table.concat(ids, " ")
end

local corner = strand{ points = { {0, 0, 0}, {0.02, 0, 0}, {0.02, 0.01, 0} }, spacing = 0.005 }
expect(#corner:positions() == 7 and corner:stats().segments == 6, "spacing sets the count")
expect_at(corner:position(-2), {0.02, 0.005, 0}, "the last particle but one")
expect(corner:nearest{0.011, 0.003, 0} == 3, "nearest")
expect_near("rest length", corner:rest_length(), 0.03, 1e-6)
expect_near("mass", corner:stats().mass, 1100 * math.pi * 0.0005 ^ 2 * 0.03, 0.01)
corner:set{ particle = -1, mass = 0.002 }
corner:set{ density = 1, mass = 0 }
step()
expect_near("mass with a weight on its tip", corner:stats().mass, 0.002, 0.01)
corner:remove()

local grid = sheet{ grid = { size = {0.04, 0.02}, spacing = 0.01 }, at = {0, 0.1, 0} }
expect(grid:stats().particles == 15 and grid:stats().triangles == 16, "a grid's counts")
expect_at(grid:position(2), {-0.02, 0.1, 0}, "the second of the first chain")
expect_at(grid:position(4), {-0.01, 0.1, -0.01}, "the root of the second chain")
grid:remove()

for pin, ids in pairs{ root = "1 4 7", tip = "1 3 4 6 7 9", edges = "1 2 3 4 6 7 8 9" } do
  local found = carried(function(hand) return sheet{ grid = 0.1, particles = 3, root = hand, pin = pin } end)
  expect(found == ids, "pin = " .. pin .. " holds " .. found)
end
for pin, ids in pairs{ corners = "1 3 7 9", [{ 2, -1 }] = "2 9", [{ min = {0, 0, 0}, max = {1, 0, 1} }] = "5 6 8 9" } do
  local found = carried(function(hand)
    local made = sheet{ grid = 0.1, particles = 3, pin = pin }
    made:root(hand)
    return made
  end)
  expect(found == ids, "the pins hold " .. found .. ", not " .. ids)
end

local mass = 0
local held = carried(function(hand)
  local ribs = {}
  for i = 1, 3 do
    local foot = vec(0.02 * math.cos(i * 2), 0, 0.02 * math.sin(i * 2))
    ribs[i] = strand{ points = { foot, foot * 4 }, particles = 2 + i, root = hand, pin = i == 2 and "tip",
                      mass = i * 0.01, density = 1 }
    mass = mass + ribs[i]:stats().mass
  end
  local cone = sheet{ strands = ribs, tube = true }
  expect(not pcall(ribs[1].stats, ribs[1]), "a sheet consumes its strands")
  expect(cone:stats().triangles == 2 * (2 + 3 + 4), "a tube is zipped all round")
  expect_near("the mass that it takes over", cone:stats().mass, mass, 0.001)
  return cone
end)
expect(held == "1 4 7 8", "a sheet keeps its strands' root and pins, but holds " .. held)

local rod = strand{ points = { {0, 0, 0}, {0.02, 0, 0} }, pin = "all" }
rod:pose{ points = { {0, 0.01, 0}, {0.02, 0.01, 0} }, time = 1, wait = false }
wait(0.25)
expect_at(rod:position(2), {0.02, 0.0025, 0}, "a quarter of the way to its pose, it")
expect(settle() and now() > 1, "settle waits for a pose")
rod:release(1)
rod:release(2)
local hand = frame{}
rod:attach(2, hand)
hand:move{ by = {0.01, 0, 0}, time = 0.1 }
expect_at(rod:position(2), {0.03, 0.01, 0}, "the attached end")
rod:release(2)
rod:reset()
step()
expect_at(rod:position(2), {0.02, 0.01, 0}, "after a reset, it")

local wind = flow{ velocity = {0, 0, -0.1}, fluid = "water" }
wait(0.5)
expect_near("speed in a flow", rod:velocity(1).z, -0.1, 0.2)
wind:set{ enabled = false }
rod:pause()
local paused_at = rod:position(1)
wait(0.1)
expect(rod:stats().paused and rod:position(1) == paused_at, "a paused strand stays put")
rod:pause(false)
rod:reset{ keep_shape = true }
local slept
on("fabric_sleep", function(event) slept = event.fabric end)
on("sleep", function() expect(false, "tissue's handlers do not hear of fabrics") end)
wait(1)
expect_at(rod:position(1), paused_at, "with its inertia dropped, it")
expect(slept == rod and rod:stats().asleep, "it sleeps")
