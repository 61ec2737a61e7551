-- Draws the knife along the line. A clumsy hand bows away from it, digs in toward the middle, runs past the end, and
-- takes the knife out on the way to look.
return function(trainee, scene)
  local hand = trainee.take(scene.knife)
  local from, to = scene.line[1] + trainee.miss(0.0002, 0.001), scene.line[2] + trainee.miss(0.0002, 0.001)
  to = to + vec(trainee.fault(0, 0.003) - 0.001, 0, 0)
  local bow, dig = trainee.either_way(0.0002, 0.0025), trainee.fault(0, 0.005)
  local function path(share)
    local arch = math.sin(math.pi * share)
    return from + (to - from) * share + vec(0, -scene.depth - dig * arch, bow * arch)
  end
  local function above(share) return vec(path(share).x, 0.003, path(share).z) end

  local parts = 1 + math.floor(trainee.fault(0, 3))
  hand:reach(above(0), 1.2)
  for part = 1, parts do
    local first, last = (part - 1) / parts, part / parts
    trainee.hesitate()
    hand:move(path(first), 0.7)
    hand:trace(path, 0.5 + 3.5 / parts, first, last)
    hand:move(above(last), 0.6)
  end
  hand:reach(hand.aim + vec(0.008, 0.015, 0.01), 0.9)
  measure("strokes meant", parts)
end
