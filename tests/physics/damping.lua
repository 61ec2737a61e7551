-- A held beam's swing dies at half the damping rate, and mass_scale slows it by its square root.
local damping, mass_scale = 3, param("mass_scale", 1.0)
world{ gravity = {0, -0.5, 0}, rate = 240 }
local beam = tissue{ box = {0.08, 0.02, 0.02}, at = {0.04, 0, 0}, voxel = 0.005, young = 1e5, poisson = 0.3,
                     stiffening = 0, damping = damping, mass_scale = mass_scale, sleep = false }
beam:pin{ min = {-1, -1, -1}, max = {1e-4, 1, 1} }
local turns, falling, last = {}, true, 0
while #turns < 7 do
  step()
  local height = beam:pieces()[1].centre.y
  if (height > last) == falling then turns[#turns + 1], falling = { height = last, time = now() }, not falling end
  last = height
end
local early, late = turns[2].height - turns[1].height, turns[6].height - turns[5].height
expect_near("decay", math.log(early / late) / (turns[5].time - turns[1].time), damping / 2, 0.03)
expect_near("frequency", 3 / (turns[7].time - turns[1].time), 4.751 / math.sqrt(mass_scale), 0.03)
