-- Laparoscopic mounts: the joints, the tip, and what is refused.
local function expect_at(place, expected, what) expect((place - expected):length() < 1e-8, what) end
local function expect_refusal(words, method, tool, options)
  local ok, message = pcall(tool[method], tool, options)
  expect(not ok and message:find(words, 1, true) ~= nil, method .. " must be refused with '" .. words .. "'")
end

-- Straight down, with the capsule's lower end as its tip.
local port = vec(0, 0.1, 0)
local rod = probe{ capsule = { radius = 0.003, length = 0.3 }, at = {0, 0.15, 0} }
rod:mount{ port = port }
expect(now() == 0, "a shaft that passes through the port needs no time")
expect_near("insertion", rod:joints().insertion, 0.1, 1e-9)
rod:steer{ pitch = 30, time = 0.1 }
expect_at(rod:joints().tip, port + 0.1 * vec(0, -math.sqrt(0.75), -0.5), "pitch must take the tip toward -z")
rod:steer{ yaw = 30, pitch = 0, insertion = 0.2, time = 0.1 }
expect_at(rod:joints().tip, port + 0.2 * vec(-0.5, -math.sqrt(0.75), 0), "yaw must turn about -z")
expect_at(rod:position(), port + 0.05 * vec(-0.5, -math.sqrt(0.75), 0), "the tool must follow its joints")

rod:move{ to = {0.04, 0, 0}, time = 0.1 }
rod:move{ by = {-0.08, 0, 0}, time = 0.2, wait = false }
wait(0.1)
expect_at(rod:joints().tip, {0, 0, 0}, "to and by must move the tip in a straight line")
rod:steer{ roll = 720, time = 0.2, ease = true }
expect_at(rod:joints().tip, {0, 0, 0}, "a steer must replace the move before")
expect_near("roll", rod:joints().roll, 720, 1e-12)

local before = now()
expect_refusal("through the port", "steer", rod, { tip = {0, 0.2, 0}, time = 1 })
expect_refusal("not both", "steer", rod, { tip = {0, 0, 0}, yaw = 1 })
expect_refusal("pitch must be from -90 to 90", "steer", rod, { pitch = 91 })
expect_refusal("insertion is NaN", "steer", rod, { insertion = 0 / 0 })
expect_refusal("did you mean 'insertion'", "steer", rod, { insert = 0.1 })
expect_refusal("is mounted", "move", rod, { turn = { axis = {0, 1, 0}, degrees = 10 } })
expect_refusal("needs port", "mount", rod, {})
expect_refusal("up lies along the shaft", "mount", rod, { port = port, up = {0, 1, 0} })
expect_refusal("short of the port", "mount", rod, { port = {0, -0.1, 0} })
expect(now() == before, "a refused call must take no time")

rod:unmount()
expect_refusal("is not mounted", "joints", rod)
rod:move{ to = {1, 0, 0} }
expect_at(rod:position(), {1, 0, 0}, "an unmounted tool must move by its origin")

-- Blades know their own tips, about which they swing into line.
local knife = scalpel{ edge = {{0.01, 0, 0}, {0.01, 0, 0.02}} }
local shears = scissors{ length = 0.02 }
before = now()
knife:mount{ port = {0.01, 0, 0.1} }
expect(now() == before, "a scalpel's shaft must run along its edge")
expect_at(knife:joints().tip, {0.01, 0, 0}, "a scalpel's tip is the first end of its edge")
shears:mount{ port = {0.02, 0.1, 0}, time = 0.5 }
expect_near("swing", now() - before, 0.5, 1e-9)
expect_at(shears:position(), {0.02, 0.02, 0}, "scissors must swing about their tips")
