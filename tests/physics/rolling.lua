-- Damping does not stop a ball rolling: down a slope it gains speed at 5/7 of the rate of one that slides.
local angle = 0.2
world{ gravity = {9.81 * math.sin(angle), -9.81 * math.cos(angle), 0} }
floor{ friction = 1 }
local ball = tissue{ ellipsoid = {0.04, 0.04, 0.04}, at = {0, 0.02, 0}, resolution = 12, young = 5e4 }
wait(0.5)
expect_near("distance", ball:pieces()[1].centre.x, 5 / 7 * 9.81 * math.sin(angle) * 0.5 ^ 2 / 2, 0.05)
