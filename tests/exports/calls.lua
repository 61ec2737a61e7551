-- What command{} and recorded_task() refuse, and how they mix with ordinary calls.
local function refuses(words, call, ...)
  local ok, message = pcall(call, ...)
  expect(not ok and message:find(words, 1, true), ("wanted '%s', not '%s'"):format(words, message))
end
local function near(a, b) return (a - b):length() < 1e-8 end

world{ gravity = {0, 0, 0} }
local pad = tissue{ name = "pad", box = {0.02, 0.01, 0.01}, voxel = 0.005 }
local knife = scalpel{ name = "knife", edge = {{0, 0, 0}, {0, 0.02, 0}}, at = {0, 0.05, 0} }
local chain = { vertices = { {0, 0.1, 0}, {0.01, 0.1, 0} }, triangles = { {1, 2, 2} } }

for _, case in ipairs{
  { "starts with its kind", "move" },
  { "starts with its kind", { tool = knife } },
  { "did you mean 'move'?", { "mvoe" } },
  { "did you mean 'position'?", { "move", tool = knife, postion = {0, 0, 0} } },
  { "every value needs a name", { "move", knife } },
  { "move needs tool", { "move" } },
  { "did you mean 'knife'?", { "move", tool = "knfe" } },
  { "there is no fabric 'pad'", { "reset_fabric", fabric = "pad" } },
  { "must be a tool, not tissue", { "move", tool = pad } },
  { "whole number", { "move", tool = 0.5 } },
  { "tool must be from 0 to 255", { "move", tool = 256 } },
  { "there is no tool", { "move", tool = 200 } },
  { "position must be from -2 to 2", { "move", tool = knife, position = {3, 0, 0} } },
  { "NaN", { "move", tool = knife, position = {0 / 0, 0, 0} } },
  { "three numbers", { "move", tool = knife, position = 1 } },
  { "4 numbers", { "move", tool = knife, rotation = {1, 0, 0} } },
  { "no rotation", { "move", tool = knife, rotation = {0, 0, 0, 0} } },
  { "takes no name", { "move", tool = knife, name = "a" } },
  { "not wanted", { "move", tool = knife, mesh = chain } },
  { "true or false", { "set_cutting", tool = knife, cutting = 1 } },
  { "has no jaws", { "set_jaws", tool = knife } },
  { "needs young", { "set_material", body = pad } },
  { "not inf", { "set_material", body = pad, young = math.huge } },
  { "did you mean 'capsule'?", { "add_probe", solid = "capsul" } },
  { "from 1 to 63 bytes", { "add_frame", name = "" } },
  { "mesh is missing", { "add_fabric" } },
  { "needs vertices", { "add_fabric", mesh = { vertices = {}, triangles = {} } } },
  { "names a point", { "add_fabric", mesh = { vertices = chain.vertices, triangles = { {1, 2, 3} } } } },
  { "1 or 16 numbers", { "set_trait", fabric = 0, curve = {1, 2} } },
  { "no such", { "root_fabric", fabric = 9 } },
  { "not in 'pad'", { "add_attachment", point_body = pad, point_anchor = {500, 0, 0}, tool = knife } },
  { "a call of its own", { "restore", id = 1 } },
} do
  refuses(case[1], command, case[2])
end
refuses("not valid JSON", recorded_task, "{")
refuses("with a name", recorded_task, "[]")
refuses("start must be", recorded_task, '{"name": "a", "start": -1}')
refuses("the rubric: ", recorded_task, '{"name": "a"}', '{"pas": 1}')

-- A command takes the place of a move in progress, and leaves a mounted tool to its mount.
knife:move{ by = {0.1, 0, 0}, time = 1, wait = false }
refuses("while a tool is moving", command, { "configure", rate = 100 })
command{ "move", tool = "knife", position = vec(0, 0.06, 0), rotation = { axis = {0, 1, 0}, degrees = 90 } }
wait(0.05)
expect(near(knife:position(), vec(0, 0.06, 0)), "the move went on")
command{ "move", tool = knife, position = {0, 0.06, 0}, rotation = {1, 0, 1, 0} }
step()
expect_near("w", knife:rotation().w, 0.5 ^ 0.5, 1e-8)
knife:mount{ port = {0, 0.16, 0} }
refuses("unmount it first", command, { "move", tool = knife })
knife:steer{ yaw = 5, time = 1, wait = false }
command{ "remove", tool = knife }
step()

local hand = command{ "add_frame", name = "hand" }
local line = command{ "add_fabric", kind = "strand", name = "line", mesh = chain }
expect(hand == find("hand") and line == find("line"), "a command gave another handle")
command{ "root_fabric", fabric = line, tool = hand }
line:pose{ points = { {0, 0.1, 0}, {0.01, 0.11, 0} }, time = 1, wait = false }
refuses("while the pose is moving", command, { "root_fabric", fabric = line })
local breeze = command{ "set_flow", speed = 1, density = 1.2 }
local kept = snapshot()
command{ "remove_fabric", fabric = line }
local later = command{ "add_fabric", mesh = chain }
step()
restore(kept)
refuses("is gone", command, { "reset_fabric", fabric = later })
breeze:set{ speed = 2 }
expect(command{ "set_flow", flow = breeze, density = 1 } == nil, "it made another flow")
step()
expect(#line:rotations() == 1, "the strand has no rotations")

-- A copy that is not where the anchor is gives way to the one that is.
local from, to = {0.5, 1.5, 0.5}, {3.5, 1.5, 0.5}
local thread = command{ "add_stitch", from_body = pad, from_copy = 9999, from_place = from, from_anchor = from,
                        to_body = pad, to_place = to, to_anchor = to, length = 0.015, speed = 0.01 }
expect_near("length", thread:length(), 0.015, 1e-6)
local tether = command{ "add_attachment", point_body = pad, point_place = to, point_anchor = to, tool = hand }
local releases = 0
on("released", function() releases = releases + 1 end)
command{ "release", tie = tether }
expect(releases == 1 and not tether:holding() and thread:holding(), "the wrong tie let go")

local corner = pad:point{0.009, 0.004, 0.004}
command{ "rebuild", body = pad, voxel = 0.01 }
expect(near(corner:position(), vec(0.009, 0.004, 0.004)), "a point did not follow the rebuild")
step()
