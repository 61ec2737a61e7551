-- A restore undoes cuts, holds and moves in progress, and what follows is then the same to the bit.
local block = tissue{ name = "block", box = {0.04, 0.02, 0.02}, voxel = 0.005 }
block:pin{ min = {-1, -1, -1}, max = {1, -0.0099, 1} }
local corner = block:point{0.02, 0.01, 0.01}
local ball = probe{ name = "ball", sphere = 0.005, at = {-0.01, 0.016, 0} }
local line = strand{ points = { {0, 0.05, 0}, {0.03, 0.05, 0} }, particles = 6, pin = "root" }
ball:move{ by = {0, -0.004, 0}, time = 0.2, wait = false }
wait(0.1)

local function operate()
  local knife = scalpel{ name = "knife", edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = {0.007, 0, -0.02} }
  knife:move{ by = {0, 0, 0.04}, time = 0.1 }
  wait(0.1)
  return { corner:position().x, corner:position().y, ball:position().y, ball:wrench().force.y, line:position(-1).x,
           #block:pieces(), #strokes(), strokes()[1].area }, knife
end

local before, height = snapshot(), ball:position().y
local first, knife = operate()
expect(first[6] == 2 and first[3] < height - 0.001, "nothing was done that could be undone")
local after = snapshot()
for _ = 1, 2 do
  local time = now()
  restore(before)
  expect(now() == time, "time went back")
  expect(#block:pieces() == 1 and #strokes() == 0 and ball:position().y == height, "the world did not go back")
  expect(not pcall(find, "knife") and not pcall(knife.position, knife), "the knife outlived the restore")
  for i, value in ipairs(operate()) do expect(value == first[i], "result " .. i .. " changed") end
end

restore(before)
after:restore()
expect(#block:pieces() == 2 and corner:position().x == first[1], "a later snapshot did not come back")
expect(knife:position().z > 0.019 and find("knife"):position().z > 0.019, "the knife did not come back")
step()

before:discard()
local ok, message = pcall(restore, before)
expect(not ok and message:find("discarded"), "a discarded snapshot was restored")
expect(not pcall(restore, ball), "a probe was restored")
