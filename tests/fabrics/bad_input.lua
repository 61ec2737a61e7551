-- Each is refused with its cause, and what can only be warned of ends calmly.
local function refuses(text, call, ...)
  local ok, message = pcall(call, ...)
  expect(not ok and message:find(text, 1, true), "expected '" .. text .. "', not: " .. tostring(message))
end
local function mesh(vertices, triangles) return { mesh = { vertices = vertices, triangles = triangles } } end
local a, b, c, d = {0, 0, 0}, {0.01, 0, 0}, {0, 0, 0.01}, {0.01, 0, 0.01}
refuses("are the same", strand, { points = {a, b, b} })
refuses("has no area", sheet, mesh({a, b, {0.02, 0, 0}}, { {1, 2, 3} }))
refuses("points 2 and 4 are the same", sheet, mesh({a, b, c, b, d}, { {1, 2, 3}, {4, 5, 3} }))
refuses("triangle 2 repeats triangle 1", sheet, mesh({a, b, c}, { {1, 2, 3}, {3, 2, 1} }))
refuses("point 4 is in no segment or triangle", sheet, mesh({a, b, c, d}, { {1, 2, 3} }))

local hand = frame{}
local line = strand{ points = {a, b}, root = hand }
refuses("less than a micrometre apart", line.pose, line, { points = {a, a} })
local hook = needle{ at = {0.5, 0, 0} }
refuses("nowhere to lock it", hook.lock, hook)
hand:remove()
wait(0.1)
expect(line:position(1).y < -0.04, "a strand whose root has gone should fall")
refuses("has been removed", strand, { points = {a, b}, root = hand })
