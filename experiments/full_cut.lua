-- One stroke cuts an organ in two, and forceps pull the parts apart.
-- For a mesh of your own: --set mesh=liver.stl --set units=mm
world{ gravity = {0, 0, 0}, solver = param("solver", "explicit") }
local mesh = param("mesh", "")
local shape = mesh == "" and { liver = {0.22, 0.11, 0.16} } or { mesh = mesh, units = param("units", "mm") }
shape.name, shape.preset, shape.resolution = "liver", "liver", param("resolution", 32)
if mesh == "" then
  shape.inclusions = { { name = "tumour", sphere = 0.016, at = {-0.012, 0.004, 0.012}, young = 1.5e4 } }
end
local organ = tissue(shape)
local mass, size = organ:stats().mass, organ:stats().max - organ:stats().min
local before = #organ:pieces()

local knife = scalpel{ edge = {{0, -0.55 * size.y, 0}, {0, 0.55 * size.y, 0}}, at = {-0.05 * size.x, 0, -0.6 * size.z} }
knife:move{ by = {0, 0, 1.2 * size.z}, time = 1 }
knife:cutting(false)
knife:move{ by = {0, 1, 0} }
local pieces = organ:pieces()
expect(#pieces == before + 1, ("the stroke left %d pieces"):format(#pieces))
expect_near("mass", organ:stats().mass, mass, 1e-9)
measure("cut area", strokes()[1].area)

-- Each part is drawn away and turned to show its cut face.
local pull = 0.27 * size.z
local gap = (pieces[2].centre - pieces[1].centre):length()
for i = 1, 2 do
  local side = pieces[i].centre.x < pieces[3 - i].centre.x and -1 or 1
  local tongs = forceps{ at = pieces[i].centre, radius = 0.16 * size.x }
  tongs:close()
  tongs:move{ by = {side * pull, 0, 0}, turn = { axis = {0, 1, 0}, degrees = 38 * side }, time = 1, ease = true,
              wait = i == 2 }
end
wait(0.7)
pieces = organ:pieces()
expect_near("pulled apart by", (pieces[2].centre - pieces[1].centre):length() - gap, 2 * pull, 0.15)
capture("full_cut", { azimuth = 0, elevation = 24, instruments = false })
capture("full_cut-lattice",
        { azimuth = 0, elevation = 24, instruments = false, colour = "piece", layers = {"lattice"} })
