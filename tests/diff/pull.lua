-- Forceps lift a block that a blade has nicked. Each parameter changes one thing.
world{ rate = param("rate", 60) }
local block = tissue{ name = "block", box = {0.04, 0.02, 0.04}, resolution = param("resolution", 8),
                      young = param("young", 5e3) }
block:pin{ min = {-1, -1, -1}, max = {1, -0.0099, 1} }
local tongs = forceps{ name = "tongs", at = {-0.01, 0.01, 0}, radius = 0.008 }
local knife = scalpel{ name = "knife", edge = {{0, 0, 0}, {0, 0.03, 0}}, at = {0.008, 0, -0.03} }
knife:move{ by = {0, 0, param("cut", 0.06)}, time = 0.1 }
tongs:close()
wait(0.1)
if param("waking", false) then block:wake() end
tongs:move{ by = {0, param("lift", 0.004), 0}, time = 0.1 }
wait(param("rest", 0.2))
