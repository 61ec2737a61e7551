-- Handlers run in order after their step, may step the world themselves, and pass their errors to whatever was waiting.
world{ gravity = {0, 0, 0} }
local block = tissue{ box = {0.04, 0.02, 0.02}, resolution = 8, young = 1e3 }
local function slice(x) scalpel{ edge = {{0, -1, 0}, {0, 1, 0}}, at = {x, 0, -0.1} }:move{ by = {0, 0, 0.2} } end

local heard = {}
on("severed", function(event)
  heard[#heard + 1] = "first " .. event.piece
  expect(event.time == now() and #event.body:pieces() == event.piece, "the handler ran at the wrong time")
  if event.piece == 2 then slice(-0.011) end
  if event.piece == 4 then error("stop here", 0) end
end)
on("severed", function(event) heard[#heard + 1] = "second " .. event.piece end)
slice(0.011)
expect(table.concat(heard, ", ") == "first 2, first 3, second 3, second 2", table.concat(heard, ", "))

local ok, message = pcall(slice, 0.001)
expect(not ok and message == "stop here", "a handler's error was lost")
local by_body = { [block] = 0 }
on("sleep", function(event) by_body[event.body] = by_body[event.body] + 1 end)
coroutine.wrap(wait)(1)
expect(by_body[block] == 1, "events stopped after an error, or within a coroutine")
