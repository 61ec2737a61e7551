-- For each stitch: steadies the far lip with forceps, drives in at one mark and out at the other, and draws the
-- thread up until the lips meet. A clumsy hand misses the marks, and by turns pulls too tight and leaves too loose.
local function gape(site) return site.lips[2]:position().z - site.lips[1]:position().z - site.closed end

return function(trainee, scene)
  local driver, holder = trainee.take(scene.driver), trainee.take(scene.forceps)
  local up, threads = vec(0, 1, 0), {}

  -- It bites the first tissue under where the hand really is, but never so near to the wound that there is none.
  local function pierce(lip, side)
    local at, edge = scene.driver:position(), lip:position()
    local z = edge.z + side * math.max((at.z - edge.z) * side, 0.0007)
    for depth = 0.0005, 0.02, 0.0005 do
      local is_tissue, point = pcall(scene.pad.point, scene.pad, {at.x, at.y - depth, z})
      if is_tissue then return point end
    end
    error("the needle missed the pad")
  end

  local function draw_up(thread, by, seconds)
    local loose, start = thread:length(), driver.aim
    local tight = math.max(loose - math.max(by, 0), 0.001)
    trainee.over(seconds, function(share)
      driver.aim = start + vec(0, 0.004, 0.0015) * share
      if thread:holding() then thread:set{ length = loose + (tight - loose) * share } end
    end)
  end

  local is_heavy = math.random(2) == 1
  for i, site in ipairs(scene.sites) do
    local misses = { trainee.miss(0.0002, 0.0025), trainee.miss(0.0002, 0.0025) }
    local function mark(side) return site.marks[side]:position() + misses[side] end
    trainee.together(function()
      holder:reach(site.lips[1]:position() + vec(-0.003, 0, -0.001), 0.6)
      scene.forceps:close()
      holder:shift(up * trainee.fault(0.0007, 0.004), 0.35)
    end, function() driver:reach(mark(1) + up * 0.004, 0.8) end)
    trainee.hesitate()

    driver:move(mark(1), 0.3)
    local from, entry = pierce(site.lips[1], -1), driver.aim
    driver:trace(function(share)
      local across = (1 - math.cos(math.pi * share)) / 2
      return entry + (mark(2) - entry) * across - up * (0.003 * math.sin(math.pi * share))
    end, 0.8)
    local thread = scene.sew(from, pierce(site.lips[2], 1))
    threads[i] = thread
    scene.forceps:open()
    trainee.together(function() holder:shift(vec(-0.002, 0.005, 0), 0.4) end,
                     function() driver:shift(vec(0, 0.005, 0.001), 0.4) end)

    -- The first throw takes up what the eye judges, and the second what is still left.
    local too_tight = is_heavy and trainee.fault(0, 0.004) or -trainee.fault(0, 0.002)
    draw_up(thread, gape(site) * 0.8 + math.min(too_tight, 0), 0.6)
    draw_up(thread, gape(site) + 0.0003 + too_tight, 0.5)
    is_heavy = not is_heavy
  end
  trainee.together(function() holder:reach(vec(-0.025, 0.02, 0.005), 0.8) end,
                   function() driver:reach(vec(0.025, 0.02, -0.01), 0.8) end)

  local holding, widest = 0, 0
  for i, site in ipairs(scene.sites) do
    holding = holding + (threads[i]:holding() and 1 or 0)
    widest = math.max(widest, gape(site))
  end
  measure("stitches seen", holding)
  measure("gap seen (m)", widest)
end
