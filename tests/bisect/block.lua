-- A block that sags, is carried along by its base, has a blade pass through it, and falls asleep.
local block = tissue{ name = "block", box = {0.02, 0.02, 0.02}, resolution = param("resolution", 3), young = 2000,
                      damping = 60 }
local base = block:pin{ min = {-1, -1, -1}, max = {1, -0.0099, 1} }
local top = block:point{0.01, 0.01, 0}
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.03, 0}}, at = {0.001, 0, -0.02}, cutting = param("cutting", false) }
wait(4 / 60)
block:set{ young = param("young", 2000) }
knife:move{ by = {0, 0, 0.04}, time = 0.1 }
base:move{ by = {param("shift", 0.002), 0, 0}, time = 0.2 }
wait(1.5)
measure("top", top:position().x)
measure("luck", math.random() + #param("label", ""))
