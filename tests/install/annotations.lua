-- Compares the annotations in inputs.lua with the calls that this script can make.
local text, word_list = include("inputs.lua")
local probes = include("probes.lua")

local function set_of(words, pattern)
  local set = {}
  for word in words:gmatch(pattern or "%S+") do set[word] = true end
  return set
end
local words = set_of(word_list)

-- A class maps each field or method to whether it is always there. An alias is the set of its quoted words.
local classes, parents, aliases, globals, arguments = {}, {}, {}, {}, {}
local class, alias
for line in text:gmatch("[^\n]+") do
  local class_name, bases = line:match("^---@class trocar%.(%w+)(.*)")
  if class_name then
    class = {}
    classes[class_name], parents[class_name] = class, set_of(bases, "trocar%.(%w+)")
  end
  local field, optional = line:match("^---@field ([%w_]+)(%??)")
  if field then class[field] = optional == "" end
  local owner, method = line:match("^function (%w+):([%w_]+)")
  if owner then classes[owner][method] = true end
  local global = line:match("^function ([%w_]+)%(")
  if global then globals[global] = true end
  local alias_name = line:match("^---@alias trocar%.(%w+)")
  if alias_name then
    alias = {}
    aliases[alias_name] = alias
  end
  if alias_name or line:find("^---|") then
    for word in line:gsub("#.*", ""):gmatch('"([%w_]+)"') do alias[word] = true end
  elseif not class_name then
    for name in line:gmatch("trocar%.(%w+)") do arguments[name] = true end
  end
end

local function members(name)
  local all = {}
  for parent in pairs(parents[name]) do
    for key, is_required in pairs(members(parent)) do all[key] = is_required end
  end
  for key, is_required in pairs(classes[name]) do all[key] = is_required end
  return all
end

local function compare(what, annotated, real, may_be_absent)
  for key in pairs(real) do
    if annotated[key] == nil then expect(false, what .. " lacks " .. key) end
  end
  for key, is_required in pairs(annotated) do
    local is_fine = real[key] ~= nil or (may_be_absent and not is_required)
    if not is_fine then expect(false, what .. " has " .. key .. ", but the program does not") end
  end
end

local function accepted(accepts)
  local found = {}
  for word in pairs(words) do found[word] = accepts(word) or nil end
  step() -- A script may not think for long between steps.
  return found
end

local standard = set_of([[_G _VERSION assert coroutine error getmetatable ipairs load math next pairs pcall print
  rawequal rawget rawlen rawset select setmetatable string table tonumber tostring type utf8 xpcall]])
local calls = {}
for name in pairs(_G) do calls[name] = not standard[name] or nil end
compare("the globals", globals, calls)

-- Of several unknown keys, the first in order is named. So "~" is named only if the other key is known.
for name, call in pairs(probes.options) do
  compare("trocar." .. name, members(name), accepted(function(word)
    local _, message = pcall(call, { [word] = true, ["~"] = true })
    return message:find("unknown key '~'", 1, true)
  end))
end
for name, object in pairs(probes.objects) do
  compare("trocar." .. name, members(name), accepted(function(word)
    return pcall(function() return object[word] end)
  end))
end
for name, result in pairs(probes.results) do compare("trocar." .. name, members(name), result, true) end
for name, probe in pairs(probes.choices) do
  compare("trocar." .. name, aliases[name], accepted(function(word)
    local is_taken, message = pcall(probe.call, word)
    return is_taken or not message:find(probe.refusal, 1, true)
  end))
end

for name in pairs(arguments) do
  expect(classes[name] or aliases[name], "trocar." .. name .. " is not declared")
  local is_probed = probes.options[name] or probes.objects[name] or probes.results[name] or probes.choices[name]
  expect(is_probed or (aliases[name] and not next(aliases[name])), "probes.lua does not check trocar." .. name)
end
