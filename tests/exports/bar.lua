-- A bar that lies along no axis is stretched by a fifth. Its middle is then in uniaxial stress.
world{ gravity = {0, 0, 0}, drag = 40 }
local turn = { axis = {1, 2, 3}, degrees = 50 }
local unit, angle = vec{1, 2, 3} * (1 / math.sqrt(14)), math.rad(50)
local along = vec{math.cos(angle), unit.z * math.sin(angle), -unit.y * math.sin(angle)} +
              unit * (unit.x * (1 - math.cos(angle)))
local bar = tissue{ box = {0.08, 0.01, 0.01}, voxel = 0.005, young = 1e4, rotation = turn }
bar:pin{ box = {0.001, 0.1, 0.1}, at = along * -0.04, rotation = turn }
local grip = bar:pin{ box = {0.001, 0.1, 0.1}, at = along * 0.04, rotation = turn }
local left, right = bar:point(along * -0.01), bar:point(along * 0.01)
grip:move{ by = along * 0.016, time = 0.2 }
expect(settle{ speed = 1e-5, timeout = 4 }, "the bar did not settle")
measure("stretch", (right:position() - left:position()):length() / 0.02)
measure("force", grip:wrench().force:length())
for _, axis in ipairs{"x", "y", "z"} do measure("along " .. axis, along[axis]) end
