-- A pad of taut skin, fat and muscle, on which to try every instrument. Nothing is graded.
local pad = include("../tasks/lib/pad.lua")
world{ gravity = {0, 0, 0}, drag = 10 }

local size = vec(0.06, 0.012, 0.04)
local body = tissue{ name = "pad", preset = "muscle", box = size, at = {0, -size.y / 2, 0}, voxel = 0.002,
                     mass_scale = 30, toughness = 10,
                     skin = { thickness = 0.002, young = 5e4, prestrain = 0.1, facing = {0, 1, 0} },
                     layers = { { name = "fat", thickness = 0.006, young = 6e3 }, { name = "muscle" } } }
pad.clamp_base(body, size)
pad.clamp_sides(body, size)
