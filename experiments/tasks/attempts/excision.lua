-- Takes the edge of the lobe, cuts a U round the tumour, and lifts the specimen out. A clumsy hand hauls on a timid
-- grip until it slips, and misjudges where the tumour is, so that it cuts into one side and too far behind.
local MARGIN, TRIES = 0.005, 3

return function(trainee, scene)
  local cutter, holder = trainee.take(scene.knife), trainee.take(scene.grasper)
  local jaws, slips = scene.grasper, 0
  -- Jaws that stayed shut would catch and lose the edge over and over.
  on("released", function(event)
    if event.cause ~= "slipped" then return end
    slips = slips + 1
    jaws:open{ time = 0.2, wait = false }
  end)

  local centre = vec(scene.tumour.x, 0, scene.tumour.z)
                 + vec(trainee.either_way(0.0002, 0.008), 0, -trainee.fault(0, 0.004))
  local radius, mouth = scene.radius + MARGIN, scene.edge.z + 0.006
  local leg, bend = mouth - centre.z, math.pi * radius
  local function outline(share)
    local along = share * (2 * leg + bend) - leg
    local angle = math.min(math.max(along / radius, 0), math.pi)
    local straight = math.max(-along, along - bend, 0)
    return centre + vec(-radius * math.cos(angle) + (along < 0 and -0.15 or 0.15) * straight, 0,
                        straight - radius * math.sin(angle))
  end
  -- The eye follows the tissue that is just ahead of the knife, as the other hand pulls it about.
  local landmarks = {}
  for i = 0, 40 do
    local place = outline(i / 40)
    place = vec(place.x, 0, math.min(place.z, scene.edge.z - 0.008))
    landmarks[i] = { rest = place, point = scene.lobe:point(place) }
  end
  local moved = vec(0, 0, 0)
  local function path(share)
    local ahead = landmarks[math.min(math.floor(share * 40) + 2, 40)]
    if share < 0.85 then moved = moved + (ahead.point:position() - ahead.rest - moved) * 0.1 end
    return outline(share) + moved - vec(0, 0.011, 0)
  end

  local lip = scene.lobe:point(scene.edge - vec(0, 0, trainee.by_skill(0.006, 0.003)))
  local function take_hold(grip)
    jaws:open{ time = 0.2, wait = false }
    holder:reach(lip:position() + vec(centre.x / 2, 0, 0.014), 0.6)
    holder:move(lip:position() + vec(centre.x / 2, 0, 0), 0.5)
    jaws:set{ force = grip }
    jaws:close{ time = 0.3, wait = false }
    trainee.pause(0.5)
  end
  -- Each slip teaches it to grip harder and pull less.
  local grip, pull = trainee.fault(0.3, 0.1), trainee.fault(0.0015, 0.014)
  trainee.together(function()
    for _ = 1, TRIES do
      take_hold(grip)
      holder:shift(vec(0, 0, pull), 0.7)
      trainee.pause(0.2)
      if jaws:holding() then break end
      grip, pull = math.min(grip * 4, 0.6), pull * 0.6
      trainee.hesitate()
    end
  end, function() cutter:reach(outline(0) + vec(0, 0.004, 0), 1.2) end)

  cutter:move(path(0), 0.6)
  local parts = 1 + math.floor(trainee.fault(0, 3))
  for part = 1, parts do
    trainee.hesitate()
    cutter:trace(path, 0.5 + 6 / parts, (part - 1) / parts, part / parts)
  end
  cutter:shift(vec(0, 0.022, 0), 0.6)
  cutter:reach(vec(0.035, 0.015, -0.005), 0.7)
  if not jaws:holding() then take_hold(0.4) end
  holder:shift(vec(0, 0.012, 0.012), 1.2)
  trainee.pause(0.3)
  measure("slips felt", slips)
  measure("pieces seen", #scene.lobe:pieces())
end
