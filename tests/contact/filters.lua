-- Layers choose what collides, a margin keeps things apart, and a collider can change or go during a run.
local ground = floor{ contact_layer = 2 }
local shelf = probe{ box = {0.3, 0.004, 0.1}, at = {0, 0.02, 0}, contact_layer = 3 }
local function cube(x, y, keys)
  keys.box, keys.at, keys.voxel, keys.young, keys.damping = {0.012, 0.012, 0.012}, {x, y, 0}, 0.004, 1e5, 30
  return tissue(keys)
end
local stays = cube(-0.06, 0.03, {})
local falls = cube(-0.02, 0.03, { collides_with = {1, 2} })
local hovers = cube(0.02, 0.031, { margin = 0.002 })
local rider = cube(0.02, 0.046, { margin = 0.001 })
local ghost = cube(-0.06, 0.045, { contact_layer = 5, collides_with = {2, 3} })
local ball = probe{ sphere = 0.005, at = {0.06, 0.03, 0}, mass = 0.01, collides_with = {2} }
local function bottom(body) return body:stats().min.y end
wait(1.2)
expect_near("on the shelf", bottom(stays), 0.022, 0.002)
expect(math.abs(bottom(falls)) < 5e-5, "it did not fall through the shelf to the floor")
expect_near("over the shelf", bottom(hovers), 0.024, 0.002)
expect_near("both margins", bottom(rider) - hovers:stats().max.y, 0.003, 0.03)
expect_near("through other tissue", bottom(ghost), 0.022, 0.002)
expect_near("ball", ball:position().y, 0.005, 0.002)

shelf:resize{ box = {0.3, 0.008, 0.1} }
wait(1)
expect_near("resized", bottom(stays), 0.024, 0.002)
shelf:resize{ scale = 0.5 }
wait(1)
expect_near("scaled", bottom(stays), 0.022, 0.002)
shelf:set{ enabled = false }
wait(1.2)
expect(math.abs(bottom(stays)) < 5e-5 and shelf:wrench().force:length() == 0, "a collider that is off still bears")
ground:remove()
wait(0.1)
expect_near("no floor", bottom(stays), -9.81 * 0.01 / 2, 0.01)
expect_near("no floor for the ball", ball:position().y - 0.005, -9.81 * 0.01 / 2, 0.01)
expect(not pcall(ground.move, ground, { by = {0, 1, 0} }), "a tool that was removed can be moved")
