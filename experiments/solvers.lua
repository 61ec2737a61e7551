-- The two solvers side by side: tissue settles under its weight with each, and is compared with CalculiX.
-- --set case=sag takes a block in place of the beam. To time one row, add --set solver=xpbd --set substeps=32 --json.
local cases = {
  cantilever = { size = {0.08, 0.02, 0.02}, young = 1e5, held = {1e-4, 1, 1}, point = {0.08, 0.01, 0.01},
                 drop = { [0.3] = 0.0161, [0.45] = 0.01577 }, ladder = {32, 64, 128},
                 tolerance = { explicit = 0.03, xpbd = 0.08 } },
  sag = { size = {0.1, 0.05, 0.1}, young = 1e4, held = {1, 1e-4, 1}, point = {0.05, 0.05, 0.05},
          drop = { [0.45] = 0.0009197 }, ladder = {8, 16, 32},
          tolerance = { explicit = 0.02, xpbd = 0.05 } },
}
local case = assert(cases[param("case", "cantilever")], "case must be cantilever or sag")
local poisson = param("poisson", 0.45)
local reference = assert(case.drop[poisson], "there is no reference for this case with that poisson")

-- No substeps means as many as the solver asks for.
local rows, solver, substeps = {}, param("solver", "both"), param("substeps", 0)
if solver == "both" then
  for i, count in ipairs(case.ladder) do rows[i] = { solver = "xpbd", substeps = count } end
  table.insert(rows, { solver = "xpbd" })
  table.insert(rows, { solver = "explicit" })
else
  rows[1] = { solver = solver, substeps = substeps ~= 0 and substeps or nil }
end

world{ drag = 55 }
local body = tissue{ box = case.size, at = vec(case.size) / 2, voxel = 0.0025, density = 1050, stiffening = 0,
                     young = case.young, poisson = poisson, sleep = false }
local base = body:pin{ min = {-1, -1, -1}, max = case.held }
local point = body:point(case.point)

print("solver    substeps  error in the deflection")
local last_error = math.huge
for _, row in ipairs(rows) do
  world{ solver = row.solver, substeps = row.substeps or "auto" }
  expect(settle{ speed = reference / 20, timeout = 3 }, "it did not come to rest")
  local moved = point:position() - vec(case.point)
  local error = measure(("error, %s, %s"):format(row.solver, row.substeps or "auto"), -moved.y / reference - 1)
  print(("%-9s %8d  %+.1f%%"):format(row.solver, body:stats().substeps, 100 * error))
  if row.substeps then
    expect(error < last_error, "more substeps must make it stiffer")
  else
    expect(math.abs(error) < (case.tolerance[row.solver] or 0.08), row.solver .. " is too far from the reference")
    expect(math.abs(moved.z) < 2e-5, "it leant sideways")
  end
  expect_near("weight", -base:wrench().force.y, 9.81 * body:stats().mass, 0.005)
  last_error = error
end
