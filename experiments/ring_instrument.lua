-- A ring, given as a mesh, is pressed into liver. The tissue under its wire goes down, and the middle bulges through.
world{ gravity = {0, 0, 0}, drag = 20, solver = param("solver", "explicit") }
local radius, wire, depth = 0.015, 0.0025, 0.005

local function torus(around, across)
  local vertices, triangles = {}, {}
  local function vertex(i, j) return i % around * across + j % across + 1 end
  for i = 0, around - 1 do
    for j = 0, across - 1 do
      local a, b = 2 * math.pi * i / around, 2 * math.pi * j / across
      local out = radius + wire * math.cos(b)
      vertices[vertex(i, j)] = {out * math.cos(a), wire * math.sin(b), out * math.sin(a)}
      table.insert(triangles, {vertex(i, j), vertex(i, j + 1), vertex(i + 1, j + 1)})
      table.insert(triangles, {vertex(i, j), vertex(i + 1, j + 1), vertex(i + 1, j)})
    end
  end
  return { vertices = vertices, triangles = triangles }
end

local block = tissue{ name = "liver", preset = "liver", box = {0.062, 0.02, 0.062}, at = {0, -0.01, 0}, voxel = 0.002,
                      poisson = 0.48, mass_scale = 4 }
local base = block:pin{ min = {-1, -1, -1}, max = {1, -0.0199, 1} }
-- The second is on a node. Between nodes the surface is flat, and the round wire sinks a little way into it.
local middle, under = block:point{0, 0, 0}, block:point{radius, 0, 0}
local ring = probe{ mesh = torus(64, 16), at = {0, wire, 0} }
ring:move{ by = {0, -depth, 0}, time = 0.4, ease = true }
wait(0.4)

expect_near("under the wire", -under:position().y, depth, 0.05)
expect(measure("bulge", middle:position().y - under:position().y) > depth / 2, "the middle did not bulge")
local force = ring:wrench().force
expect_near("force", force.y, -base:wrench().force.y, 0.02)
expect(measure("sideways", vec{force.x, 0, force.z}:length()) < 0.01 * force.y, "an even ring was pushed aside")
expect(measure("off centre", (ring:wrench().centre - ring:position()):cross(vec{0, 1, 0}):length()) < 0.0005,
       "the centre of contact is not on the ring's axis")
capture("ring_instrument", { elevation = 28, zoom = 1.1 })
capture("ring_instrument-strain", { elevation = 45, colour = "strain", instruments = false })
