-- A lump is swung round and let go. It keeps its momentum while it wobbles, and damping leaves its spin alone.
-- A wrench is a mean over substeps, so with a fixed number of them the budget closes exactly.
local substeps = 64
world{ gravity = {0, 0, 0}, substeps = substeps }
local lump = tissue{ ellipsoid = {0.06, 0.03, 0.04}, resolution = 12, young = 2e4, damping = 20, sleep = false }
local tip, other_tip = lump:point{0.025, 0, 0}, lump:point{-0.025, 0, 0}
local tongs = forceps{ at = {0, 0, 0}, radius = 0.015 }
tongs:close()
step()

-- What the forceps felt is all that changed the lump's momentum.
local impulse = vec(0, 0, 0)
tongs:move{ by = {0.03, 0.01, 0}, turn = { axis = {0, 1, 0}, degrees = 120 }, time = 0.2, wait = false }
for _ = 1, 12 do
  step()
  impulse = impulse - tongs:wrench().force / 60
end
tongs:open()
local piece = lump:pieces()[1]
local momentum = piece.velocity * piece.mass
expect(measure("budget_error", (impulse - momentum):length() / momentum:length()) < 1e-5, "action is not reaction")

local function spin()
  local before = tip:position() - other_tip:position()
  step()
  local after = tip:position() - other_tip:position()
  return math.atan(before:cross(after).y, before:dot(after)) * 60
end
wait(1)
local early = spin()
expect(early > 9, "the lump is not spinning")
wait(2)
-- All that it loses is spin^3 h / 8 a second, because the elements look an eighth of a substep ahead.
expect_near("spin_lost", early - spin(), 2 * early ^ 3 / (8 * 60 * substeps), 0.1)
local drift = (lump:pieces()[1].velocity - piece.velocity):length()
expect(measure("drift", drift / piece.velocity:length()) < 1e-5, "momentum is not conserved")
