-- A cut that ends within tissue ends on the nearest lattice edge, but is never rounded right through.
world{ gravity = {0, 0, 0} }
local voxel, count = 0.005, 0

-- The walls of a cut are `columns` by `rows` voxels if it adds that many copies.
local function incise(name, from, to, depth, columns, rows)
  count = count + 1
  local block = tissue{ box = {0.06, 0.03, 0.02}, at = {0, -0.015, 0.05 * count}, voxel = voxel, young = 1e3 }
  local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.05, 0}}, at = {from * voxel, 0.001, 0.05 * count + 0.002} }
  knife:move{ by = {0, -0.001 - depth * voxel, 0}, time = 0.05 }
  knife:move{ by = {(to - from) * voxel, 0, 0}, time = 0.1 }
  knife:move{ by = {0, 0.05, 0}, time = 0.05 }
  expect(block:stats().copies == columns * rows, ("%s has %d copies"):format(name, block:stats().copies))
  expect(#block:pieces() == 1, name .. " parted the block")
  return knife
end

incise("rounded down", -2.4, 3.4, 2.4, 5, 2)
incise("rounded up", -2.6, 3.6, 2.6, 7, 3)
incise("nearly through", -7, 7, 5.8, 12, 5)
incise("nearly across", -7, 5.8, 7, 11, 6)

-- A second, deeper pass counts only what it adds.
local knife = incise("first pass", -4, 4, 2.1, 8, 2)
knife:move{ by = {0, -0.05 - 2.9 * voxel, 0}, time = 0.05 }
knife:move{ by = {-8 * voxel, 0, 0}, time = 0.1 }
knife:cutting(false)
expect_near("second pass", strokes()[6].area, 8 * 2.9 * voxel ^ 2, 0.05)
expect_near("its depth", strokes()[6].depth, 5 * voxel, 0.03)
