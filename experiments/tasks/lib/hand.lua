-- A synthetic trainee's hands. They move by minimum jerk, and the less their skill, the more they shake, wander,
-- miss, overshoot and hesitate. All chance comes from --seed. The sizes are our own choice, and are fitted to nobody.
local skill = param("skill", 1.0)
assert(skill >= 0 and skill <= 1, "skill goes from 0, clumsy, to 1, careful")

local trainee, hands, is_sharing_steps = {}, {}, false
local Hand = {}
Hand.__index = Hand

function trainee.by_skill(careful, clumsy) return clumsy + (careful - clumsy) * skill end
local by_skill = trainee.by_skill

local function between(low, high) return low + (high - low) * math.random() end

-- A fault of about the size that goes with this skill. It is never near zero, or luck would outweigh skill.
function trainee.fault(careful, clumsy) return by_skill(careful, clumsy) * between(0.75, 1.25) end

function trainee.either_way(careful, clumsy) return trainee.fault(careful, clumsy) * (2 * math.random(0, 1) - 1) end

-- An error of aim, in any level direction.
function trainee.miss(careful, clumsy)
  local angle = between(0, 2 * math.pi)
  return vec(math.cos(angle), 0, math.sin(angle)) * trainee.fault(careful, clumsy)
end

-- A function of time: along each axis, three waves from a band of frequencies, with this root mean square.
local function noise(size, lowest, highest)
  local waves = {}
  for i = 1, 9 do waves[i] = { rate = 2 * math.pi * between(lowest, highest), phase = between(0, 2 * math.pi) } end
  return function(time)
    local sums = {0, 0, 0}
    for i, wave in ipairs(waves) do sums[i % 3 + 1] = sums[i % 3 + 1] + math.sin(wave.rate * time + wave.phase) end
    return vec(sums) * (size * math.sqrt(2 / 3))
  end
end

local function minimum_jerk(share) return share ^ 3 * (10 - 15 * share + 6 * share ^ 2) end

-- The rotation, and then a turn about the world's axes by a vector of radians.
local function turned(rotation, turn)
  local angle = turn:length()
  if angle == 0 then return rotation end
  local w, v, u = math.cos(angle / 2), turn * (math.sin(angle / 2) / angle), vec(rotation.x, rotation.y, rotation.z)
  local axis = u * w + v * rotation.w + v:cross(u)
  return { w = w * rotation.w - v:dot(u), x = axis.x, y = axis.y, z = axis.z }
end

-- One step passes. No hand is ever quite still.
function trainee.tick()
  if is_sharing_steps then return coroutine.yield() end
  for _, hand in ipairs(hands) do
    local time = now() - hand.taken_up
    local onset = minimum_jerk(math.min(time / 0.5, 1))
    hand.tool:move{ to = hand.aim + (hand.tremor(time) + hand.drift(time)) * onset, wait = false,
                    rotation = turned(turned(hand.grip, vec(0, hand.heading, 0)), hand.wobble(time) * onset) }
  end
  step()
end

-- Calls back before each step with the share of the way that a minimum-jerk movement has gone, until that returns true.
function trainee.over(seconds, advance)
  local began, share = now(), 0
  while share < 1 do
    share = math.min((now() - began + 1 / 60) / seconds, 1)
    if advance(minimum_jerk(share)) then return end
    trainee.tick()
  end
end

function trainee.pause(seconds) trainee.over(seconds, function() end) end

function trainee.hesitate() trainee.pause(trainee.fault(0.02, 0.35)) end

-- Does the work of several hands at once, and returns when all are done.
function trainee.together(...)
  local jobs = {}
  for i, job in ipairs{...} do jobs[i] = coroutine.create(job) end
  repeat
    local is_busy = false
    is_sharing_steps = true
    for _, job in ipairs(jobs) do
      if coroutine.status(job) ~= "dead" then assert(coroutine.resume(job)) end
      is_busy = is_busy or coroutine.status(job) ~= "dead"
    end
    is_sharing_steps = false
    if is_busy then trainee.tick() end
  until not is_busy
end

-- A hand's `aim` is where it means its tool to be, and its `heading` how far it has turned that about y, in radians.
function trainee.take(tool)
  hands[#hands + 1] = setmetatable({
    tool = tool, aim = tool:position(), heading = 0, grip = tool:rotation(), taken_up = now(),
    tremor = noise(by_skill(0.00002, 0.00015), 8, 12),
    drift = noise(by_skill(0.00008, 0.0005), 0.2, 1),
    wobble = noise(math.rad(by_skill(0.2, 2)), 0.3, 2),
  }, Hand)
  return hands[#hands]
end

function Hand:move(to, seconds, heading)
  local from, first_heading = self.aim, self.heading
  trainee.over(seconds, function(share)
    self.aim = from + (to - from) * share
    self.heading = first_heading + ((heading or first_heading) - first_heading) * share
  end)
end

function Hand:shift(by, seconds) self:move(self.aim + by, seconds) end

-- A free movement to a target: it goes too far, and a second, smaller one brings it back.
function Hand:reach(to, seconds, heading)
  local beyond = to - self.aim
  beyond = vec(beyond.x, 0, beyond.z) * trainee.fault(0, 0.3)
  if beyond:length() < 0.0005 then return self:move(to, seconds, heading) end
  self:move(to + beyond, seconds * 0.85, heading)
  self:move(to, seconds * 0.15 + by_skill(0.1, 0.2))
end

-- Follows a function from 0 to 1 that gives places, or the part of it from `first` to `last`.
function Hand:trace(path, seconds, first, last)
  first, last = first or 0, last or 1
  trainee.over(seconds, function(share) self.aim = path(first + (last - first) * share) end)
end

return trainee
