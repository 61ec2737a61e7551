-- Presses a grid of places, feels round the firmest, and presses last where the lump seems to be. It knows only the
-- forces on its finger. A clumsy hand jabs, and judges firmness badly.
return function(trainee, scene)
  local hand, hardest = trainee.take(scene.finger), 0
  local hover = vec(0, scene.radius + 0.002, 0)

  -- Firmness is Hertz's: the force over the depth to the power of one and a half.
  local function press(place)
    local depth, force, sunk = trainee.fault(0, 0.004) + 0.004, 0, 0
    hand:reach(place + hover, 0.2 + 6 * (place + hover - hand.aim):length())
    local top, felt_at = hand.aim, place
    local function feel()
      hardest = math.max(hardest, scene.finger:wrench().force:length())
    end
    trainee.over(0.25, function(share)
      hand.aim = top - vec(0, (0.002 + depth) * share, 0)
      feel()
    end)
    trainee.over(0.1, function()
      feel()
      local at = scene.finger:position()
      force, sunk = force + scene.finger:wrench().force.y, sunk + math.max(scene.radius - at.y, 0.001) ^ 1.5
      felt_at = vec(at.x, 0, at.z)
    end)
    local bottom = hand.aim
    trainee.over(0.2, function(share)
      hand.aim = bottom + (top - bottom) * share
      feel()
    end)
    return { place = felt_at, firmness = force / sunk * (1 + trainee.either_way(0.005, 0.35)) }
  end

  local presses = {}
  for row = -1, 1 do
    for column = -1.5, 1.5 do
      local across = row == 0 and -column or column
      presses[#presses + 1] = press(vec(scene.field.x * across / 1.5, 0, -scene.field.z * row))
    end
    trainee.hesitate()
  end
  table.sort(presses, function(a, b) return a.firmness > b.firmness end)
  local usual, firmest = presses[#presses - 2].firmness, presses[1]

  -- Across the lump, the extra firmness is about a bell curve, whose logarithm is a parabola through any three presses.
  local function standing(felt) return math.log(math.max(felt.firmness / usual - 1, 0.01)) end
  local guess = firmest.place
  for _, stride in ipairs{vec(0.006, 0, 0), vec(0, 0, 0.006)} do
    local before, after = standing(press(firmest.place - stride)), standing(press(firmest.place + stride))
    local bend = math.max(2 * standing(firmest) - before - after, 0.01)
    guess = guess + stride * math.min(math.max((after - before) / (2 * bend), -1.1), 1.1)
  end
  trainee.hesitate()
  local answer = press(guess + trainee.miss(0, 0.009)).place
  hand:shift(vec(0, 0.012, 0), 0.4)

  measure("answer x", answer.x)
  measure("answer z", answer.z)
  measure("hardest press", hardest)
end
