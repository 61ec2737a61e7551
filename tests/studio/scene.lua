-- A small slab, with a task that only counts time.
world{ gravity = {0, 0, 0}, drag = 20 }
local slab = tissue{ name = "slab", box = {0.04, 0.01, 0.028}, at = {0, -0.005, 0}, voxel = 0.002, mass_scale = 10,
                     young = param("young", 1e4), layers = { { name = "fat", thickness = 0.003 } } }
slab:pin{ min = {-1, -1, -1}, max = {1, -0.0099, 1} }
if param("tools", false) then
  probe{ name = "stylus", sphere = 0.005, at = {0, 0.01, 0} }
  scalpel{ name = "knife", edge = {{0, 0, 0}, {0, 0.02, 0}}, at = {-0.03, -0.005, 0.011} }
  forceps{ name = "tongs", at = {0.015, 0.02, 0} }
end
task{ name = "Slab" }
wait(param("wait", 0.0))
