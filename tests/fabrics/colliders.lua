-- Friction on a slope, a rod between two particles, a fast fall onto a thin plate, and a moving mesh.
local slope = math.rad(30)
local ramp = probe{ box = {0.4, 0.01, 0.1}, rotation = { axis = {0, 0, 1}, degrees = -30 }, friction = 0.5 }
local up, down = vec(math.sin(slope), math.cos(slope), 0), vec(math.cos(slope), -math.sin(slope), 0)
local function lay(z, friction)
  local start = up * 0.0055 + {0, 0, z}
  return strand{ points = { start, start - down * 0.03 }, particles = 10, friction = friction, damping = 0 }
end
local rough, smooth = lay(0.02, 0.72), lay(-0.02, 0.18) -- With the ramp's, these make 0.6 and 0.3.

local function across(z, edges)
  probe{ capsule = { radius = 0.0005, length = 0.02 }, at = {0.5, 0, z}, rotation = { axis = {1, 0, 0}, degrees = 90 },
         friction = 1 }
  return strand{ points = { {0.47, 0.002, z}, {0.53, 0.002, z} }, particles = 6, edges = edges, friction = 1 }
end
local by_edge, by_point = across(0, true), across(0.1, false)

probe{ box = {0.1, 0.0002, 0.1}, at = {-0.5, 0, 0} }
local bullet = strand{ points = { {-0.51, 0.3, 0}, {-0.49, 0.3, 0} }, particles = 5, gravity = 10, damping = 0 }

local square = { {-0.05, 0, 0.45}, {0.05, 0, 0.45}, {0.05, 0, 0.55}, {-0.05, 0, 0.55} }
local tray = moving_mesh{ vertices = square, triangles = { {1, 3, 2}, {1, 4, 3} }, radius = 0.001 }
local cloth = sheet{ grid = { size = 0.03, particles = 7 }, at = {0, 0.002, 0.5} }
for _, corner in ipairs(square) do corner[2] = 0.03 end
tray:pose{ points = square, time = 0.3, ease = true }

local starts = { rough = up * 0.0055 + {0, 0, 0.02}, smooth = up * 0.0055 + {0, 0, -0.02} }
expect(measure("creep", (rough:position(1) - starts.rough):length()) < 1e-5, "it slid under its friction angle")
expect_near("slide", (smooth:position(1) - starts.smooth):dot(down),
            9.81 * (math.sin(slope) - 0.3 * math.cos(slope)) * now() ^ 2 / 2, 0.01)
smooth:remove()
wait(0.2)
expect_near("weight on the ramp", ramp:wrench().force.y, -9.81 * rough:stats().mass, 0.01)
expect(by_edge:stats().max.y > 0, "an edge passed through the rod")
expect(by_point:stats().max.y < -0.1, "with edges off, the rod should pass between particles")
by_point:remove()
expect_near("height on the plate", bullet:stats().min.y, 0.0006, 0.01)
expect_near("height on the tray", cloth:stats().min.y, 0.0315, 0.001)

local film = sheet{ grid = { size = 0.05, particles = 9 }, at = {0, 0, -0.5}, pin = "edges", preset = "membrane" }
local stylus = probe{ sphere = 0.001, at = {0.0015, 0.002, -0.496} }
stylus:move{ by = {0, -0.008, 0}, time = 0.3 }
expect(film:stats().min.y < -0.006 and stylus:wrench().force.y > 0.01, "a small probe passed through a triangle")
