-- A very small task: cut 20 mm along a line. `stray` takes the end of the cut that far to one side, toward a nerve.
param("trainee", "")
param("attempt", "")
world{ gravity = {0, 0, 0} }
local nerve = { name = param("structure", "nerve"), sphere = 0.003, at = {0.009, -0.003, 0.008} }
local pad = tissue{ box = {0.032, 0.008, 0.024}, at = {0, -0.004, 0}, resolution = 12, toughness = 20,
                    mass_scale = 30, inclusions = {nerve} }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0075, 1} }
local knife = scalpel{ name = param("tool", "knife"), edge = {{0, 0, 0}, {0, 0.01, 0}}, at = {-0.01, 0.001, 0.0005} }
task{ name = param("task", "Short cut"), line = {{-0.01, 0, 0}, {0.01, 0, 0}}, avoid = {nerve.name},
      rubric = "cut.json", synthetic = true }
knife:move{ by = {0, -0.005, 0}, time = 0.1 }
knife:move{ by = {0.02, 0, param("stray", 0)}, time = param("time", 0.3) }
knife:move{ by = {0, 0.006, 0}, time = 0.1 }
