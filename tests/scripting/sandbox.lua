-- Nothing that reaches outside is there, and nothing that is there differs between processes.
for _, name in ipairs{"os", "io", "debug", "package", "require", "dofile", "loadfile", "collectgarbage"} do
  expect(_G[name] == nil, name .. " is reachable")
end
expect(rawget(string, "dump") == nil and load("\27Lua") == nil, "bytecode is allowed")
expect(load("return os")() == nil and load("return x", "chunk", "b", { x = 1 })() == 1, "load is wrong")
expect(not pcall(setmetatable, {}, { __gc = print }) and not pcall(setmetatable, {}, { __mode = "k" }), "gc is visible")
expect(tostring({}) == "table" and ("%s %%p"):format(print) == "function %p", "an address is visible")
expect(not pcall(string.format, "%10p", {}), "an address can be formatted")

local first, second = {}, function() end
local tool = forceps{}
local mixed = { [tool] = 9, [second] = 8, [first] = 7, [true] = 6, b = 5, ab = 4, a = 3, [2.5] = 2, [-1] = 1 }
local by_pairs, by_next = {}, {}
for _, value in pairs(mixed) do by_pairs[#by_pairs + 1] = value end
for _, value in next, mixed do by_next[#by_next + 1] = value end
expect(table.concat(by_pairs) == "123456789" and table.concat(by_next) == "123456789", "keys are out of order")
local seen = 0
for key in pairs(mixed) do mixed[key], mixed.b, seen = nil, nil, seen + 1 end
expect(seen == 8 and next(mixed) == nil, "clearing keys during a traversal went wrong")

local items = {}
for i = 1, 333 do items[i] = { key = math.random(5), place = i } end
table.sort(items, function(a, b) return a.key < b.key end)
for i = 2, #items do
  local a, b = items[i - 1], items[i]
  assert(a.key < b.key or (a.key == b.key and a.place < b.place), "the sort is not stable")
end

local words, order = { 3, 1, 2 }, {}
table.sort(words)
for word in coroutine.wrap(function() for _, word in ipairs(words) do coroutine.yield(word) end end) do
  order[#order + 1] = word
  step()
end
expect(table.concat(order) == "123", "sorting with no comparison is wrong")
expect(select(2, xpcall(error, function(text) return text .. "!" end, "oh")) == "oh!", "xpcall is wrong")

-- Garbage does not count toward the memory limit.
for _ = 1, 6 do assert(#("x"):rep(50e3):rep(1e3) == 50e6) end
math.randomseed()
tool:move{ by = { math.random(), 0, 0 } }
