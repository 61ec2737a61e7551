-- Find a firm lump that is hidden in a pad of soft tissue, by pressing gently. The last press says where it is.
-- The seed hides it.
local attempt, pad = include("lib/attempt.lua"), include("lib/pad.lua")
world{ gravity = {0, 0, 0}, drag = 10 }

local size, field = vec(0.078, 0.021, 0.066), vec(0.018, 0, 0.012)
local lump = vec(field.x * (2 * math.random() - 1), -0.0095, field.z * (2 * math.random() - 1))
local body = tissue{ name = "fat", box = size, at = {0, -size.y / 2, 0}, voxel = 0.003, young = 8e3, mass_scale = 8,
                     self_contact = false, skin = { thickness = 0.001, young = 8e3, facing = {0, 1, 0} },
                     inclusions = { { name = "lump", sphere = 0.0065, at = lump, young = 8e4 } } }
pad.clamp_base(body, size)

local radius = 0.008
local finger = probe{ name = "finger", sphere = radius, friction = 0.1, at = {-0.03, radius + 0.015, 0.025} }

task{ name = "Palpation", lesion = "lump", tools = {finger}, rubric = "palpation.json",
      synthetic = attempt.is_synthetic }
attempt.make("attempts/palpation.lua", { finger = finger, radius = radius, field = field })
