-- A ball of tissue between two smooth plates follows Hertz, though its nodes are not on its surface.
local radius, young, poisson, squeeze = 0.02, 1e4, 0.3, 0.001
world{ gravity = {0, 0, 0}, drag = 100 }
tissue{ ellipsoid = {2 * radius, 2 * radius, 2 * radius}, resolution = 25, young = young, poisson = poisson,
        stiffening = 0, rotation = { axis = {1, 0.3, 0.6}, degrees = 25 } }
local ground = floor{ y = -radius, friction = 0 }
local plate = probe{ box = {0.06, 0.01, 0.06}, at = {0, radius + 0.005, 0}, friction = 0 }
plate:move{ by = {0, -2 * squeeze, 0}, time = 0.1 }
wait(0.3)
local force = plate:wrench().force.y
expect_near("force", force, 4 / 3 * young / (1 - poisson ^ 2) * math.sqrt(radius) * squeeze ^ 1.5, 0.1)
expect_near("reaction", -ground:wrench().force.y, force, 0.002)
expect((plate:wrench().centre - {0, radius - 2 * squeeze, 0}):length() < 0.001, "the contact is not at the top")
