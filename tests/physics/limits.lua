-- Motion that the number formats cannot hold is counted, and nothing wraps round.
local lump = tissue{ box = {0.04, 0.04, 0.04}, at = {0, -1.9, 0}, resolution = 4 }
wait(1)
expect(lump:stats().clamps > 0, "reaching the edge of the world was not counted")
expect_near("edge", lump:stats().min.y, -2, 1e-6)

local strip = tissue{ box = {0.02, 0.01, 0.01}, resolution = 4 }
strip:pin{ min = {-1, -1, -1}, max = {-0.0099, 1, 1} }
local grip = strip:pin{ min = {0.0099, -1, -1}, max = {1, 1, 1} }
local middle = strip:point{0, 0, 0}
grip:move{ by = {0.22, 0, 0}, time = 0.5 }
expect(strip:stats().clamps > 0, "a stretch of twelve times was not counted")
expect(grip:wrench().force.x < 0, "the force changed sign")
expect(middle:position().x > 0 and middle:position().x < 0.22, "the middle left the ends")
