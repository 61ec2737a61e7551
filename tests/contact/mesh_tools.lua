-- A mesh presses as the primitive of the same shape does, however it is wound, and so does a capsule that tapers.
world{ gravity = {0, 0, 0}, drag = 60 }
local function ball_mesh(radius, is_inside_out)
  local vertices, triangles, rings, sectors = {}, {}, 32, 64
  for ring = 0, rings do
    for sector = 0, sectors - 1 do
      local down, round = math.pi * ring / rings, 2 * math.pi * sector / sectors
      local out = math.sin(down)
      vertices[#vertices + 1] = vec{out * math.cos(round), math.cos(down), out * math.sin(round)} * radius
      if ring > 0 then
        local a, b = ring * sectors + sector + 1, ring * sectors + (sector + 1) % sectors + 1
        if is_inside_out then a, b = b, a end
        triangles[#triangles + 1] = {a, a - sectors, b}
        triangles[#triangles + 1] = {b, a - sectors, b - sectors}
      end
    end
  end
  return { vertices = vertices, triangles = triangles }
end
local block = tissue{ box = {0.036, 0.018, 0.036}, at = {0, -0.009, 0}, voxel = 0.003, sleep = false }
block:pin{ min = {-1, -1, -1}, max = {1, -0.0179, 1} }
local function press(shape, height, change)
  shape.at = {0.0005, height, 0}
  local tool = probe(shape)
  if change then tool:resize(change) end
  tool:move{ by = {0, -0.003, 0}, time = 0.1 }
  wait(0.15)
  local force = tool:wrench().force.y
  tool:remove()
  wait(0.15)
  return force
end
local sphere = press({ sphere = 0.009 }, 0.009)
expect_near("mesh", press({ mesh = ball_mesh(0.009) }, 0.009), sphere, 0.05)
expect_near("inside out", press({ mesh = ball_mesh(0.009, true) }, 0.009), sphere, 0.05)
expect_near("scaled", press({ mesh = ball_mesh(0.0045) }, 0.009, { scale = 2 }), sphere, 0.05)
expect_near("tapered", press({ capsule = { radius = 0.009, top_radius = 0.002, length = 0.041 } }, 0.024),
            sphere, 0.001)

local ok, message = pcall(probe, { mesh = { vertices = {{0, 0, 0}, {0.01, 0, 0}, {0, 0.01, 0.01}},
                                            triangles = {{1, 2, 3}} } })
expect(not ok and message:find("open patch"), "a mesh with no inside was not refused with the reason")
ok, message = pcall(probe, { mesh = ball_mesh(0.0003), mass = 0.01 })
expect(not ok and message:find("check its units"), "a mesh that is absurdly dense was not refused")
