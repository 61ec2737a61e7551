-- A needle punctures at its force and leaves a track on its own arc. The track grips the thread, and a lock holds it.
world{ gravity = {0, 0, 0}, drag = 20, solver = param("solver", "explicit") }
local pad = tissue{ box = {0.036, 0.012, 0.018}, at = {0, -0.006, 0}, voxel = 0.002, young = 1e5, mass_scale = 100 }
local base = pad:pin{ min = {-1, -1, -1}, max = {1, -0.0119, 1} }
local centre, grip = vec(0, 0.002, 0.0003), 4
local hand = frame{ at = centre }
local hook = needle{ at = centre, root = hand, rotation = { axis = {0, 0, 1}, degrees = 0 }, puncture_force = 0.1,
                     track_grip = grip, thread = { points = { {0.0085, 0.001, 0.001}, {0.06, 0.002, 0.002} },
                                                   spacing = 0.001, friction = 0, bending = 0 } }
local heard = {}
for _, name in ipairs{"punctured", "came_out"} do on(name, function(event) heard[name] = event end) end
hand:move{ turn = { axis = {0, 0, 1}, degrees = 20 }, time = 0.3 }
hand:move{ turn = { axis = {0, 0, 1}, degrees = 160 }, time = 0.8 }
expect(heard.punctured.body == pad and heard.came_out and hook:bites() == 1, "it should go in and come out once")
expect(measure("puncture", heard.punctured.force) > 0.1 and heard.punctured.force < 0.2, "not at its force")
for _, eyelet in ipairs(hook:track()) do
  expect(math.abs((eyelet.position - centre):length() - 0.008) < 0.0002, "the track is off the arc")
end

hand:move{ turn = { axis = {0, 0, 1}, degrees = 180 }, time = 0.6 }
hand:move{ by = {0.005, 0.02, 0}, time = 0.6 }
local length = 0.008 * 2 * math.acos(0.002 / 0.008)
expect_near("drag of the track", hook:tension(18), grip * length, 0.2)
expect(measure("balance", (hand:wrench().force + base:wrench().force):length() / hook:tension(18)) < 0.15,
       "the tissue does not feel what the hand does")
hook:lock()
hand:move{ by = {0, 0.001, 0}, time = 0.2 }
expect(measure("tension when locked", hook:tension(18)) > 2 * grip * length, "the lock did not hold")
hook:unlock()
hook:set{ stopper = false }
hand:move{ by = {0.02, 0.07, 0}, time = 0.7 }
expect(#hook:track() == 0, "with no stopper, the thread should pull right out")
