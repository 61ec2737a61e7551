-- Two crossing cuts make four pieces. One is moved away and cut again, which makes five.
world{ gravity = {0, 0, 0}, solver = param("solver", "explicit") }
local block = tissue{ name = "liver", preset = "liver", box = {0.08, 0.025, 0.08}, resolution = 24, damping = 15 }
local mass = block:stats().mass
local knife = scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, cutting = false }

local function slice(from, to)
  knife:move{ to = from }
  knife:cutting(true)
  knife:move{ to = to, time = 0.3 }
  knife:cutting(false)
end

-- Draws each piece away from `middle`.
local function spread(pieces, middle, share)
  local all = {}
  for i, piece in ipairs(pieces) do
    all[i] = forceps{ at = piece.centre, radius = 0.016 }
    all[i]:close()
    all[i]:move{ by = (piece.centre - middle) * share, time = 0.4, ease = true, wait = false }
  end
  wait(0.7)
  return all
end

slice({0.004, 0, -0.05}, {0.004, 0, 0.05})
slice({-0.05, 0, -0.006}, {0.05, 0, -0.006})
expect(#block:pieces() == 4, "the cross did not make four pieces")
expect_near("largest quarter", block:pieces()[1].mass, mass * 0.044 * 0.046 / 0.0064, 0.005)
for _, tongs in ipairs(spread(block:pieces(), vec{0, 0, 0}, 0.4)) do tongs:open() end

local largest = block:pieces()[1]
slice(largest.centre + vec{-0.026, 0, -0.026}, largest.centre + vec{0.026, 0, 0.026})
local halves = {}
for _, piece in ipairs(block:pieces()) do
  if piece.id == largest.id or piece.id == 5 then halves[#halves + 1] = piece end
end
expect(#block:pieces() == 5 and #halves == 2, "the re-cut did not make a fifth piece")
expect_near("half of it", halves[1].mass, largest.mass / 2, 0.03)
expect_near("mass", block:stats().mass, mass, 1e-9)
spread(halves, largest.centre, 0.4)
capture("cross_cut", { azimuth = -25, elevation = 42, colour = "piece", instruments = false })
