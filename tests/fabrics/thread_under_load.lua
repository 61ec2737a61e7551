-- A 0.3 mm thread bears 2 N with no stretch to speak of, and one with a modulus stretches by Hooke's law.
local weight = 2
local hand = frame{}
local function hang(x, young)
  local thread = strand{ points = { {x, 0, 0}, {x, -0.1, 0} }, spacing = 0.001, root = hand, preset = "suture",
                         young = young, damping = 30 }
  thread:set{ particle = -1, mass = weight / 9.81 }
  return thread
end
local stiff, nylon = hang(-0.05, 0), hang(0.05, 2e9)
local longest = 0
for _ = 1, 60 do
  step()
  longest = math.max(longest, stiff:length())
end
expect(measure("stretch", longest / 0.1 - 1) < 0.001, "the thread stretched")
expect_near("tension", stiff:tension(50), weight, 0.01)
expect_near("strain of nylon", nylon:length() / 0.1 - 1, weight / (2e9 * math.pi * 0.00015 ^ 2), 0.03)
expect_near("force on the root", hand:wrench().force.y, -2 * weight, 0.01)
expect_near("torque on the root", hand:wrench().torque:length() + 1, 1, 0.002)
