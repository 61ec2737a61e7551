-- Forceps lift a sheet, and a grasper holds a thread up to 2μN.
local heard = {}
for _, name in ipairs{"grasped", "let_go", "slipped"} do on(name, function(event) heard[name] = event end) end
floor{}
local cloth = sheet{ grid = { size = 0.04, particles = 9 }, at = {0, 0.0003, 0}, preset = "drape" }
local tweezers = forceps{ at = {0.02, 0, 0.02}, radius = 0.002 }
tweezers:close()
tweezers:move{ by = {0, 0.08, 0}, time = 0.5, ease = true }
wait(1.5)
expect(heard.grasped.fabric == cloth and heard.grasped.particle == 81, "the corner was not taken")
expect_near("weight on the forceps", tweezers:wrench().force.y, -9.81 * cloth:stats().mass, 0.05)
tweezers:open()
wait(0.8)
expect(heard.let_go and cloth:stats().max.y < 0.02 and cloth:stats().min.y > 0, "it did not fall to the floor")
expect(cloth:stats().crossings == 0, "it fell through itself")
cloth:remove()

local thread = strand{ points = { {0, 0.1, 0}, {0.1, 0.1, 0} }, spacing = 0.002, pin = "root", preset = "suture",
                       young = 1e8, gravity = 0 }
local jaws = grasper{ at = {0.1, 0.1, 0}, force = 1, friction = 0.25 }
jaws:close{ time = 0.1 }
expect(jaws:holding(), "the grasper did not take the thread")
jaws:move{ by = {0.01, 0, 0}, time = 1 }
expect_near("force at which it slips", heard.slipped.force, 2 * 0.25 * 1, 0.05)
expect(not jaws:holding() and thread:tension() < 0.01, "it still holds")
