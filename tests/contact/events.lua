-- Contact begins and ends once for each pair, with its forces.
local log = {}
local function note(event) log[#log + 1] = event end
on("contact_began", note)
on("contact_ended", note)
on("released", note)
local pad = tissue{ box = {0.03, 0.009, 0.03}, at = {0, -0.0045, 0}, voxel = 0.003, damping = 40 }
pad:pin{ min = {-1, -1, -1}, max = {1, -0.0089, 1} }
local ball = probe{ sphere = 0.008, at = {0.003, 0.0085, 0} }
wait(0.2)
ball:move{ by = {0, -0.002, 0}, time = 0.2 }
wait(1.5)
local held = ball:wrench().force.y
expect(#log == 1 and log[1].event == "contact_began" and log[1].tool == ball and log[1].body == pad,
       "it did not begin once")
expect(log[1].force.y > 0 and math.abs(log[1].centre.x - 0.003) < 1e-4, "its force or centre is wrong")
expect(pad:stats().asleep and #contacts() == 1, "a contact should last through sleep")
ball:move{ by = {0, 0.01, 0}, time = 0.3 }
expect(#log == 2 and log[2].event == "contact_ended" and log[2].first_step == log[1].step, "it did not end once")
expect_near("peak", log[2].peak, held, 0.05)
ball:remove()

local lobe = tissue{ box = {0.009, 0.006, 0.009}, at = {0, 0.0031, 0}, voxel = 0.003, damping = 40 }
wait(0.4)
expect(#log == 3 and log[3].body == pad and log[3].other == lobe and not log[3].tool,
       "two tissues did not begin to touch")
local tongs = forceps{ at = {0, 0.008, 0}, radius = 0.0035 }
tongs:close()
tongs:move{ by = {0, 0.01, 0}, time = 0.2 }
wait(0.2)
tongs:open()
expect(#log == 5 and log[4].event == "contact_ended" and log[5].cause == "opened" and log[5].body == lobe,
       "they did not part")
expect_near("released", log[5].force.y, -9.81 * lobe:stats().mass, 0.02)
