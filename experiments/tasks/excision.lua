-- Take a tumour from the edge of a lobe with 3 mm or more of healthy tissue round it, and spare the vein behind it.
-- One hand holds the edge in a grasper, and lifts the specimen out.
local attempt = include("lib/attempt.lua")
world{ gravity = {0, 0, 0}, drag = 10 }

local tumour, radius = vec(0, 0.002, 0.006), 0.0045
local vein = { name = "vein", capsule = { radius = 0.002, length = 0.05 }, at = {0, 0.0038, -0.01},
               rotation = { axis = {0, 0, 1}, degrees = 90 } }
local lobe = tissue{ name = "liver", ellipsoid = {0.08, 0.011, 0.052}, voxel = 0.002, young = 1.5e4, density = 1060,
                     mass_scale = 20, toughness = 10, self_contact = false,
                     inclusions = { { name = "tumour", sphere = radius, at = tumour, young = 4e4 }, vein } }
-- The rest of the organ holds its back and its ends.
lobe:pin{ min = {-1, -1, -1}, max = {1, 1, -0.016} }
for _, side in ipairs{-1, 1} do lobe:pin{ box = {0.02, 1, 1}, at = {0.036 * side, 0, 0} } end

local knife = scalpel{ name = "knife", edge = {{0, 0, 0}, {0, 0.024, 0}}, at = {-0.03, 0.015, 0.04} }
local jaws = grasper{ name = "grasper", jaw = { length = 0.012, width = 0.008 }, opening = 0.012, friction = 0.6,
                      at = {0.01, 0.005, 0.05}, rotation = { axis = {0, 1, 0}, degrees = 90 } }

task{ name = "Excision", lesion = "tumour", avoid = {"vein"}, tools = {knife, jaws}, rubric = "excision.json",
      synthetic = attempt.is_synthetic }
attempt.make("attempts/excision.lua", { lobe = lobe, knife = knife, grasper = jaws, tumour = tumour, radius = radius,
                                        edge = vec(0, 0, 0.026) })
