-- A limp chain between two pins hangs as y = a cosh(x / a), and pulls on them with its weight times a.
local span, length = 0.12, 0.2
local a = 0.03
for _ = 1, 50 do a = span / 2 / math.log(length / 2 / a + math.sqrt((length / 2 / a) ^ 2 + 1)) end
local function cosh(x) return (math.exp(x) + math.exp(-x)) / 2 end
local sag = a * (cosh(span / 2 / a) - 1)

local chain = strand{ points = { {-span / 2, 0, 0}, {0, -0.08, 0}, {span / 2, 0, 0} }, particles = 51, pin = "ends",
                      damping = 10 }
expect(settle{ speed = 1e-4 }, "it does not come to rest")
local worst = 0
for _, at in ipairs(chain:positions()) do
  worst = math.max(worst, math.abs(at.y - (a * (cosh(at.x / a) - 1) - sag)))
end
expect(measure("error over sag", worst / sag) < 0.01, "it is not a catenary")
expect_near("tension at the bottom", chain:tension(25), chain:stats().mass * 9.81 / length * a, 0.01)
