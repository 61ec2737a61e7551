-- A very short procedure with a little of everything, to be recorded by one build and replayed by another.
-- The expectations show that each part of it took place.
world{ solver = param("solver", "explicit"), drag = 5, substeps = 64 }
local heard = {}
for _, name in ipairs{"severed", "fabric_cut", "punctured"} do on(name, function() heard[name] = true end) end

local bench = floor{ y = -0.012 }
local pad = tissue{ box = {0.04, 0.012, 0.02}, at = {0, -0.006, 0}, voxel = 0.004, mass_scale = 20, toughness = 0.2,
                    skin = { thickness = 0.003, young = 1e4, prestrain = 0.05, facing = {0, 1, 0} },
                    plastic = { yield = 0.02 } }
pad:pin{ min = {-1, -1, -1}, max = {-0.019, 1, 1} }
local lump = tissue{ mesh = "../fixtures/wedge.obj", units = "mm", at = {0, -0.001, 0.06}, resolution = 4,
                     mass_scale = 20, blueprint = param("blueprint", "") }
local ball = probe{ sphere = 0.004, at = {-0.014, 0.004, 0.005}, mass = 0.002 }
local jaws = grasper{ at = {0.018, -0.006, 0}, rotation = { axis = {1, 0, 0}, degrees = 90 }, opening = 0.0205,
                      force = 1 }
local film = sheet{ grid = { size = 0.02, particles = 6 }, at = {0.008, 0.001, 0}, preset = "membrane" }
local hand = frame{ at = {-0.006, 0.002, -0.005} }
needle{ at = {-0.006, 0.002, -0.005}, root = hand, puncture_force = 0.002,
        thread = { points = { {0.0025, 0.001, -0.004}, {0.002, 0.02, -0.004} }, spacing = 0.003 } }
flow{ speed = 0.2, fluid = "air" }

jaws:close{ time = 0.05, wait = false }
hand:move{ turn = { axis = {0, 0, 1}, degrees = 50 }, time = 0.15 }
expect(jaws:holding(), "the grasper holds nothing")
expect(ball:wrench().force.y > 0, "the ball is not on the pad")
expect(bench:wrench().force.y < 0 and lump:stats().min.y < -0.0115, "the wedge is not on the floor")

local near, far = pad:point{0.004, -0.004, 0}, pad:point{0.016, -0.004, 0}
local uncut = snapshot()
local knife = scalpel{ edge = { {0, -0.02, 0}, {0, 0.02, 0} }, at = {0.0105, 0, -0.014} }
knife:move{ by = {0, 0, 0.034}, time = 0.15 }
local thread = stitch{ from = near, to = far, length = 0.009, speed = 0.05 }
wait(0.05)
expect(heard.severed and heard.fabric_cut and film:stats().pieces > 1, "the scalpel did not part the pad and the film")
expect(heard.punctured, "the needle did not go in")
expect(measure("tension", thread:tension()) > 0, "the stitch is slack")

restore(uncut)
step()
expect(film:stats().pieces == 1, "the film was not restored")
