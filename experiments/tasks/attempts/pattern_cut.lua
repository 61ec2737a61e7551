-- Tents the middle of the circle with forceps, snips round it, and lifts the disc out. A clumsy hand hauls on the
-- sheet, and its snips wander in and out.
local SNIPS = 16

return function(trainee, scene)
  local cutter, holder = trainee.take(scene.scissors), trainee.take(scene.forceps)

  -- Where each snip is to end, as material, so that the eye can follow it when the sheet moves.
  local ends, stray, phase = {}, trainee.fault(0.0002, 0.0048), 2 * math.pi * math.random()
  for i = 0, SNIPS - 1 do
    local place = scene.on_circle(i / SNIPS)
    local outward = stray * math.sin(6 * math.pi * i / SNIPS + phase) + trainee.either_way(0.0001, 0.0006)
    ends[i] = scene.sheet:point(place * (1 + outward / place:length()) - vec(0, 0.0007, 0))
  end

  local function line_up(snip, seconds)
    local from, to = ends[(snip - 1) % SNIPS]:position(), ends[snip % SNIPS]:position()
    local way = vec(to.x - from.x, 0, to.z - from.z)
    way = way / way:length()
    local turn = (math.atan(-way.x, -way.z) - cutter.heading + math.pi) % (2 * math.pi) - math.pi
    cutter:move((from + to) / 2 - way * (scene.length / 2), seconds, cutter.heading + turn)
  end

  trainee.together(function()
    holder:reach(trainee.miss(0.0005, 0.004), 0.8)
    scene.forceps:close()
    holder:shift(vec(0, trainee.fault(0.003, 0.011), 0), 0.6)
  end, function() cutter:reach(scene.on_circle(0) + vec(0, 0.01, 0.004), 1.2) end)

  for snip = 1, SNIPS do
    scene.scissors:open{ time = 0.25, wait = false }
    line_up(snip, trainee.fault(0.45, 0.6))
    if snip % 2 == 1 then trainee.hesitate() end
    scene.scissors:close{ time = 0.2, wait = false }
    trainee.pause(0.25)
  end
  trainee.together(function() cutter:reach(cutter.aim + vec(0.012, 0.015, 0.01), 0.8) end,
                   function() holder:shift(vec(0, 0.012, 0), 1.2) end)
  measure("pieces seen", #scene.sheet:pieces())
end
