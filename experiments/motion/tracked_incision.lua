-- A tracked stylus drives a scalpel through a block. Its motion is synthetic: a stroke 40 mm long and 5 mm deep with a
-- tremor, as a tracker at 40 Hz would log it, with three samples lost. The forces are simulated: nobody felt them.
world{ gravity = {0, 0, 0}, drag = 10 }
tissue{ name = "block", box = {0.06, 0.01, 0.03}, voxel = 0.0025, toughness = 20 }
    :pin{ min = {-1, -1, -1}, max = {1, -0.0049, 1} }

local stylus = motion{ file = param("file", "synthetic_incision.csv") }
-- The corners of the block's top, as the stylus touched them on the bench, in metres.
local miss = stylus:register{
    from = { {0.1151, -0.065, -1.415}, {0.115, -0.0051, -1.415}, {0.1149, -0.005, -1.385}, {0.115, -0.065, -1.3851} },
    to = { {-0.03, 0.005, -0.015}, {0.03, 0.005, -0.015}, {0.03, 0.005, 0.015}, {-0.03, 0.005, 0.015} } }
expect(measure("registration error", miss) < 0.0002, "the landmarks do not fit")

local at, rotation = stylus:pose()
local knife = scalpel{ name = "knife", edge = {{0, 0, 0}, {0, 0.02, 0}}, at = at, rotation = rotation }
stylus:drive{ tool = knife }

local stroke = strokes()[1]
expect_near("length", stroke.length, 0.04, 0.05)
expect_near("depth", stroke.depth, 0.005, 0.05)
capture("tracked_incision", { azimuth = 20, elevation = 50 })
