-- Periods against closed forms: a bob on a thread, a hanging chain's lowest mode, and a bob in slow motion.
local length, angle = 0.1, 0.05
local function bob(z, mass, time_scale)
  local line = strand{ points = { {0, 0, z}, {length * math.sin(angle), -length * math.cos(angle), z} }, particles = 41,
                       radius = 0.00015, pin = "root", damping = 0, time_scale = time_scale }
  line:set{ particle = -1, mass = mass }
  return line
end

local function bessel(x)
  local sum, term = 1, 1
  for k = 1, 20 do
    term = -term * x * x / (4 * k * k)
    sum = sum + term
  end
  return sum
end
local first_zero, points = 2.404826, {}
for i = 0, 40 do points[i + 1] = {0.003 * bessel(first_zero * math.sqrt(1 - i / 40)), -length * i / 40, 0.3} end

local simple = 2 * math.pi * math.sqrt(length / 9.81)
local cases = {
  { "light bob", bob(0, 0.005, 1), simple }, { "heavy bob", bob(0.1, 0.2, 1), simple },
  { "slowed", bob(0.2, 0.005, 0.5), 2 * simple },
  { "chain", strand{ points = points, pin = "root", damping = 0 }, simple * 2 / first_zero },
}
for _, case in ipairs(cases) do case.x, case.crossings = case[2]:position(-1).x, {} end
while now() < 3 do
  step()
  for _, case in ipairs(cases) do
    local x = case[2]:position(-1).x
    if x * case.x < 0 then table.insert(case.crossings, now() - x / (x - case.x) / 60) end
    case.x = x
  end
end
for _, case in ipairs(cases) do
  local times = case.crossings
  expect_near(case[1], 2 * (times[#times] - times[1]) / (#times - 1), case[3], 0.005)
end
