-- Free fall is exact however coarse the lattice and the substep, and drag gives the terminal speed g / drag.
local lump = tissue{ ellipsoid = {0.1, 0.02, 0.07}, at = {0, 1.5, 0}, resolution = 5, young = 500,
                     rotation = { axis = {1, 2, 3}, degrees = 40 } }
local start = lump:pieces()[1].centre
wait(0.5)
expect_near("fall", start.y - lump:pieces()[1].centre.y, 9.81 / 8, 1e-5)
world{ drag = 40 }
wait(0.5)
expect_near("terminal_speed", -lump:pieces()[1].velocity.y, 9.81 / 40, 1e-4)
