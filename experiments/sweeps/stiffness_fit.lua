-- Fits `young` and `stiffening` to the force curve of a strip that was pulled between two grips.
--   trocar sweep experiments/sweeps/stiffness_fit.lua --set young=5e3,7e3,9e3 --set stiffening=0,0.4,0.8,1.2,1.6 -o fit
--   sqlite3 fit/results.sqlite < experiments/sweeps/stiffness_fit.sql

-- Put your own strip and curve here, as { extension in m, force in N }. This curve is synthetic: it is the closed form
-- for uniaxial stress with young = 7300 and stiffening = 0.8, and 1% of noise.
local length, thickness, width = 0.08, 0.01, 0.01
local curve = {
  {0.008, 0.0684}, {0.016, 0.1347}, {0.024, 0.2034}, {0.032, 0.2847},
  {0.040, 0.3786}, {0.048, 0.4831}, {0.056, 0.6127}, {0.064, 0.7366},
}

world{ gravity = {0, 0, 0}, drag = 60 }
local young = param("young", 7e3)
local strip = tissue{ box = {length, thickness, width}, at = {length / 2, 0, 0}, resolution = param("resolution", 32),
                      young = young, stiffening = param("stiffening", 0.8), poisson = param("poisson", 0.45) }
strip:pin{ min = {-1, -1, -1}, max = {1e-4, 1, 1} }
local grip = strip:pin{ min = {length - 1e-4, -1, -1}, max = {1, 1, 1} }

local start, forces = grip:position(), {}
for i, point in ipairs(curve) do
  grip:move{ to = start + vec(point[1], 0, 0), time = 0.1, ease = true }
  expect(settle{ speed = 1e-4, timeout = 3 }, "the strip did not come to rest")
  forces[i] = measure("force_" .. i, -grip:wrench().force.x)
end

-- The root mean square, in newtons, with the simulated forces scaled.
local function misfit(scale)
  local sum = 0
  for i, point in ipairs(curve) do sum = sum + (scale * forces[i] - point[2]) ^ 2 end
  return math.sqrt(sum / #curve)
end
measure("misfit", misfit(1))

-- At rest and with no weight, force is in proportion to `young`, so least squares finds it between the grid's values.
local product, square = 0, 0
for i, point in ipairs(curve) do product, square = product + forces[i] * point[2], square + forces[i] ^ 2 end
measure("fitted_young", young * product / square)
measure("fitted_misfit", misfit(product / square))
