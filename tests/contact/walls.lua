-- The walls of a partial cut, and the two layers of a fold, bear on each other and do not cross.
world{ gravity = {0, 0, 0}, drag = 20 }
local function squeeze(at, is_cut, self_contact)
  local block = tissue{ box = {0.03, 0.018, 0.018}, at = {0, at, 0}, voxel = 0.003, self_contact = self_contact }
  local left = block:pin{ min = {-1, -1, -1}, max = {-0.0149, 1, 1} }
  block:pin{ min = {0.0149, -1, -1}, max = {1, 1, 1} }
  local a, b = block:point{0.0022, at + 0.007, 0}, block:point{0.0032, at + 0.007, 0}
  local knife = scalpel{ edge = {{0.0005, -0.005, 0}, {0.0035, 0.012, 0}}, at = {0, at, -0.012}, cutting = is_cut }
  knife:move{ by = {0, 0, 0.024}, time = 0.05 }
  knife:remove()
  left:move{ by = {0.002, 0, 0}, time = 0.1 }
  wait(0.3)
  return -left:wrench().force.x, b:position().x - a:position().x
end
local whole, whole_gap = squeeze(0, false, true)
local cut, gap = squeeze(0.1, true, true)
local passing, overlap = squeeze(0.2, true, false)
expect_near("a closed cut bears", cut, whole, 0.05)
expect_near("its walls meet", gap, whole_gap, 0.1)
expect(measure("with no contact", passing) < 0.6 * whole and overlap < 0, "self_contact = false changed nothing")

local strip = tissue{ box = {0.06, 0.004, 0.012}, at = {0, 0.3, 0}, voxel = 0.002, young = 2e4, mass_scale = 4 }
strip:pin{ min = {-1, -1, -1}, max = {-0.012, 0.2981, 1} }
local tip, under = strip:point{0.022, 0.302, 0}, strip:point{-0.022, 0.302, 0}
local hand = strip:pin{ min = {0.0299, -1, -1}, max = {1, 1, 1} }
hand:move{ turn = { axis = {0, 0, 1}, degrees = 180 }, about = {-0.002, 0.305, 0}, time = 0.6 }
local thumb = probe{ box = {0.012, 0.004, 0.02}, at = {-0.02, 0.325, 0} }
thumb:move{ to = {-0.02, 0.3075, 0}, time = 0.3 }
wait(0.3)
expect(math.abs(measure("fold", tip:position().y - under:position().y)) < 0.003, "the fold is open")
expect(measure("pressed", thumb:wrench().force.y) > 0.1, "the upper layer sank into the lower")

-- The upper wall of a level cut looks the same way as the block's underside, two voxels below it.
world{ gravity = {0, -9.81, 0} }
local slab = tissue{ box = {0.032, 0.02, 0.02}, at = {0.2, 0.01, 0}, voxel = 0.004 }
slab:pin{ min = {-1, -1, -1}, max = {1, 1e-4, 1} }
local flap, bed = slab:point{0.2, 0.0104, -0.008}, slab:point{0.2, 0.0095, -0.008}
scalpel{ edge = {{-0.03, 0, 0}, {0.03, 0, 0}}, at = {0.2, 0.0101, -0.012} }:move{ by = {0, 0, 0.016}, time = 0.05 }
wait(0.2)
expect_near("a flap lies on its bed", flap:position().y - bed:position().y, 0.0009, 0.1)
