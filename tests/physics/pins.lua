-- Pins by shape hold what is in them, and a node belongs to its first pin.
world{ drag = 60 }
local block = tissue{ box = {0.04, 0.04, 0.04}, resolution = 8, young = 2e4 }
local inside, outside = block:point{0, 0.015, 0}, block:point{0.02, -0.02, 0.02}
local cap = block:pin{ sphere = 0.008, at = {0, 0.02, 0} }
local same = block:pin{ box = {0.002, 0.002, 0.002}, at = {0, 0.02, 0} }
local rod = block:pin{ capsule = { radius = 0.001, length = 0.1 }, at = {0, -0.01, 0},
                       rotation = { axis = {0, 0, 1}, degrees = 90 } }
expect((rod:position() - {0, -0.01, 0}):length() < 1e-9, "a pin's origin is the centre of its nodes")
wait(0.5)
expect((inside:position() - {0, 0.015, 0}):length() < 1e-9, "a pinned node moved")
expect(outside:position().y < -0.0201, "a free corner did not sag")
expect(same:wrench().force:length() == 0, "a second pin took a node from the first")
expect(cap:wrench().force.y < 0 and rod:wrench().force.y < 0, "both pins must carry some weight")
expect_near("weight", -(cap:wrench().force + rod:wrench().force).y, 9.81 * block:stats().mass, 0.001)
