-- A mesh with a hole through it is still one piece after a cut on one side, and two after a cut on the other.
world{ gravity = {0, 0, 0}, solver = param("solver", "explicit") }
local radius, tube, round, across = 0.03, 0.013, 64, 32
local mesh = { vertices = {}, triangles = {} }
local function number(i, j) return i % round * across + j % across + 1 end
for i = 0, round - 1 do
  for j = 0, across - 1 do
    local turn, twist = 2 * math.pi * i / round, 2 * math.pi * j / across
    local out = radius + tube * math.cos(twist)
    mesh.vertices[number(i, j)] = {out * math.cos(turn), tube * math.sin(twist), out * math.sin(turn)}
    table.insert(mesh.triangles, {number(i, j), number(i, j + 1), number(i + 1, j + 1)})
    table.insert(mesh.triangles, {number(i, j), number(i + 1, j + 1), number(i + 1, j)})
  end
end
local ring = tissue{ name = "muscle", mesh = mesh, resolution = 28, layers = { { preset = "fat", thickness = 0.003 } } }

local knife = scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = {0.01, 0, -0.05} }
knife:move{ to = {0, 0, 0}, time = 0.3 }
expect(#ring:pieces() == 1, "one cut parted a ring")
knife:move{ to = {-0.01, 0, 0.05}, time = 0.3 }
expect(#ring:pieces() == 2, "two cuts did not part it")
expect_near("half", ring:pieces()[1].mass, ring:stats().mass / 2, 0.005)
expect(#strokes() == 2, "crossing the hole did not end the stroke")
expect_near("section", strokes()[2].area, math.pi * tube ^ 2, 0.04)

for _, side in ipairs{-1, 1} do
  local tongs = forceps{ at = {side * radius, 0, 0}, radius = 0.028 }
  tongs:close()
  tongs:move{ by = {side * 0.018, 0, 0}, turn = { axis = {0, 1, 0}, degrees = 25 * side }, time = 0.6, ease = true,
              wait = side == 1 }
end
wait(0.3)
capture("ring", { azimuth = -10, elevation = 35, instruments = false })
