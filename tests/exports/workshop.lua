-- The commands and the fields that theatre.lua and detour.lua leave out.
world{ gravity = {0, -1, 0}, drag = 2, rate = 120, push_out = 0.07, max_copies = 5000 }
local wedge = { vertices = { {0, 0, 0}, {0.02, 0, 0}, {0, 0.02, 0}, {0, 0, 0.02} },
                triangles = { {1, 3, 2}, {1, 2, 4}, {1, 4, 3}, {2, 3, 4} } }
local pad = tissue{ name = "pad", box = {0.03, 0.01, 0.02}, voxel = 0.005, young = 7000, colour = "#00a0ff",
                    prestrain = {0.02, 0, 0}, toughness = 3, velocity = {0, 0.01, 0},
                    inclusions = { { name = "lump", sphere = 0.004, young = 2e4, toughness = 0 } } }
local chip = tissue{ mesh = wedge, at = {0.06, 0, 0}, voxel = 0.005, rotation = { axis = {1, 2, 3}, degrees = 40 } }
pad:pin{ min = {-1, -1, -1}, max = {-0.0149, 1, 1} }
local tongs = forceps{ name = "tongs", at = {0.015, 0, 0} }
local stamp = probe{ mesh = wedge, at = {0, 0.04, 0.04}, resolution = 8, mass = 0.003 }
local ball = probe{ name = "ball", sphere = 0.003, at = {0, 0.009, 0}, stickiness = 450 }
local snips = scissors{ name = "snips", at = {0, 0.1, 0.1} }
local knife = scalpel{ edge = {{0, 0, 0}, {0, 0.01, 0}}, at = {0, 0.1, -0.1} }
local line = strand{ name = "line", points = { {0, 0.005, 0.005}, {0, 0.03, 0.005} }, particles = 6,
                     root = pad:point{0, 0.004, 0.005}, radius = {0.001, 0.0005}, colour = "#000000", anchor = ball,
                     smoothing = 0.25, world_turn_limit = 90, teleport_distance = 0.5, time_scale = 0.01 }
local flag = moving_mesh{ mesh = wedge, at = {-0.06, 0, 0} }
local hook = needle{ name = "hook", at = {0.008, 0.0055, -0.004}, radius = 0.004, puncture_force = 0.001,
                     thread = { points = { {0.014, 0.008, -0.004}, {0.02, 0.008, -0.004} } } }
local breeze = flow{ sphere = 0.05, speed = 0.3, turbulence = 0.4, frequency = 7, on = ball }
local tether = attach{ point = chip:point{0.058, -0.002, -0.002}, to = tongs, compliance = 0.125 }
local thread = stitch{ from = pad:point{-0.005, 0.004, 0}, to = pad:point{0.005, 0.004, 0}, speed = 0.03 }
tongs:close()
wait(0.05)

local before = snapshot()
pad:set{ young = 8000, friction = 0.6 }
ball:resize{ sphere = 0.004 }
stamp:set{ friction = 0.9 }
thread:set{ length = 0.008 }
breeze:set{ speed = -0.2 }
line:attach(-1, pad:point{0.01, 0.004, 0.005})
line:set{ particle = 1, mass = 0.001 }
hook:unlock()
knife:cutting(false)
snips:close{ time = 0.02, wait = false }
local points = flag:positions()
points[1] = points[1] - vec(0.002, 0, 0)
flag:pose{ points = points, time = 0.025 }
restore(before)
before:discard()

tongs:open()
tether:release()
chip:rebuild{ voxel = 0.004 }
line:reset()
flag:remove()
pad:wake()
world{ solver = "xpbd", substeps = 8 }
wait(0.025)
thread:cut()
