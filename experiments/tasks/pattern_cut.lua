-- FLS-style: cut a circle 40 mm across out of a thin sheet in a frame, while the other hand keeps it taut.
local attempt, ink, pad = include("lib/attempt.lua"), include("lib/ink.lua"), include("lib/pad.lua")
world{ gravity = {0, 0, 0}, drag = 10 }

local size, radius = vec(0.066, 0.0015, 0.066), 0.02
local function on_circle(turns)
  return vec(math.cos(2 * math.pi * turns), 0, -math.sin(2 * math.pi * turns)) * radius
end
local line = {}
for i = 0, 48 do line[i + 1] = on_circle(i / 48) end
local sheet = tissue{ name = "fascia", box = size, at = {0, -size.y / 2, 0}, voxel = 0.0015, young = 5e4,
                      poisson = 0.4, mass_scale = 20, self_contact = false, inclusions = ink.line({}, line, {}) }
pad.clamp_sides(sheet, size)

local length = 0.012
local shears = scissors{ name = "scissors", length = length, at = {0.035, 0.015, 0.03},
                         rotation = { axis = {0, 1, 0}, degrees = 90 } }
local tongs = forceps{ name = "forceps", radius = 0.003, at = {-0.025, 0.02, 0.01},
                       rotation = { axis = {0, 0, 1}, degrees = 35 } }

task{ name = "Pattern cut", line = line, tools = {shears, tongs}, rubric = "pattern_cut.json",
      synthetic = attempt.is_synthetic }
attempt.make("attempts/pattern_cut.lua", { sheet = sheet, scissors = shears, length = length, forceps = tongs,
                                           on_circle = on_circle })
