-- Incise 40 mm along a line in one stroke, through the skin and 4 to 6 mm deep. An artery crosses under it in the fat.
local attempt, ink, pad = include("lib/attempt.lua"), include("lib/ink.lua"), include("lib/pad.lua")
world{ gravity = {0, 0, 0}, drag = 10 }

-- At a resolution of 30 or 18, the line runs down the middle of a row of voxels, where the lattice follows it best.
local size, resolution = vec(0.06, 0.02, 0.03), param("resolution", 30)
local line, depth = { vec(-0.02, 0, 0), vec(0.02, 0, 0) }, 0.005
local skin = { thickness = 0.002, young = 8e4, toughness = 100, prestrain = 0.1, facing = {0, 1, 0} }
local artery = { name = "artery", capsule = { radius = 0.0015, length = 0.04 }, young = 3e4, toughness = 120,
                 at = {0.004, -0.009, 0}, rotation = { axis = {1, 0, 0.3}, degrees = 90 } }
local body = tissue{ name = "pad", preset = "muscle", box = size, at = {0, -size.y / 2, 0}, resolution = resolution,
                     mass_scale = 30, toughness = 30, self_contact = false, skin = skin,
                     layers = { { name = "fat", thickness = 0.009, young = 6e3, toughness = 15 }, { name = "muscle" } },
                     inclusions = ink.line({artery}, line, skin) }
pad.clamp_base(body, size)
pad.clamp_sides(body, size)
local knife = scalpel{ name = "knife", edge = {{0, 0, 0}, {0.004, 0.016, 0}}, at = {-0.03, 0.02, 0.015} }

task{ name = "Incision", line = line, avoid = {"artery", "muscle"}, tools = {knife}, rubric = "incision.json",
      synthetic = attempt.is_synthetic }
attempt.make("attempts/incision.lua", { knife = knife, line = line, depth = depth })
