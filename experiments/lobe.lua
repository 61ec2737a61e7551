-- A lobe of liver is dropped on a block of muscle. It lands when free fall says, and the block's base then bears both.
world{ solver = param("solver", "explicit") }
local g, drop = 9.81, param("drop", 0.03)
local block = tissue{ name = "muscle", preset = "muscle", box = {0.1, 0.02, 0.08}, at = {0, -0.01, 0}, voxel = 0.005,
                      friction = 0.6 }
local base = block:pin{ min = {-1, -1, -1}, max = {1, -0.0199, 1} }
local lobe = tissue{ name = "liver", preset = "liver", liver = {0.08, 0.036, 0.056}, at = {0, 0.018 + drop, 0},
                     voxel = 0.004, damping = 30, friction = 0.6 }
local landed
on("contact_began", function(contact) landed = landed or contact.time end)
capture("lobe-before", { elevation = 15 })

wait(0.1)
capture("lobe-landing", { elevation = 15, colour = "strain" })
local late = measure("landed", landed) - math.sqrt(2 * drop / g)
expect(late >= 0 and late < 1 / 60, "it did not land in the step in which it should")

wait(1.4)
local weight = g * lobe:stats().mass
expect_near("on the block", math.abs(contacts()[1].force.y), weight, 0.02)
expect_near("on the base", -base:wrench().force.y, weight + g * block:stats().mass, 0.02)
expect(measure("lowest", lobe:stats().min.y) > -0.001, "the lobe sank into the block")
capture("lobe", { elevation = 20 })
