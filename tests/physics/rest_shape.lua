-- With no Poisson effect, a column sags by rho g L^2 / 2E: at any rate, at any size, and whatever its mass_scale.
local height, young = param("height", 0.03), param("young", 2e5)
local mass_scale, density = param("mass_scale", 1.0), 1050
local frequency = math.pi / 2 * math.sqrt(young / density / mass_scale) / height
world{ rate = param("rate", 60), drag = math.min(2 * frequency, 5000) }
local column = tissue{ box = {height / 2, height, height / 2}, at = {1.5, height / 2, -1.5}, resolution = 8,
                       young = young, poisson = 0, stiffening = 0, mass_scale = mass_scale, sleep = false }
local base = column:pin{ min = {-2, -1, -2}, max = {2, 0, 2} }
local top = column:point{1.5, height, -1.5}
wait(math.max(20 / frequency, 0.2))
step()
expect_near("sag", height - top:position().y, density * 9.81 * height ^ 2 / (2 * young), 0.002)
expect_near("weight", -base:wrench().force.y, 9.81 * density * height ^ 3 / 4, 0.001)
