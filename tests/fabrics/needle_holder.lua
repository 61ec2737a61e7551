-- Jaws that open on a needle which is aslant in them leave it in its track, and another tool can take it over.
local pad = tissue{ box = {0.03, 0.012, 0.015}, at = {0, -0.006, 0}, voxel = 0.003 }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0119, 1} }
local hook = needle{ at = {0, 0.003, 0}, thread = false }
local holder = grasper{ at = hook:grip_point(), rotation = { axis = {0, 1, 0}, degrees = 90 } }
holder:close{ time = 0.02 }
holder:move{ turn = { axis = hook:axis(), degrees = 90 }, about = hook:centre(), time = 0.5 }
expect(holder:holding() and hook:is_inside(), "it did not go in")

local let_go
on("let_go", function(event) let_go = event.tool end)
local tweezers = forceps{ at = hook:swage(), radius = 0.001 }
tweezers:close()
step()
expect(let_go == holder and not holder:holding(), "the forceps did not take over")
tweezers:open()
expect(holder:holding(), "the grasper did not take it back")

holder:open{ wait = false }
local most = 0
for _ = 1, 20 do
  step()
  most = math.max(most, holder:wrench().force:length())
end
expect(measure("force on opening", most) < 0.1 and hook:is_inside(), "the jaws threw it")
