-- For each annotated class, a way to reach the real thing.
world{ gravity = {0, 0, 0} }
local size, ends = {0.02, 0.02, 0.02}, { {1, 0, 0}, {1.01, 0, 0} }
local events = {}
for _, name in ipairs{ "severed", "pieces", "stroke", "contact_began", "released", "punctured", "grasped" } do
  on(name, function(event)
    for key in pairs(event) do events[key] = true end
  end)
end

local body = tissue{ box = size, resolution = 4 }
local point = body:point{0.008, 0, 0}
local ball, jaws = probe{ sphere = 0.005, at = {-0.005, 0.016, 0} }, grasper{ at = {0, 1, 0} }
local rod = probe{ capsule = {0.001, 0.1}, at = {0, -1, 0} }
rod:mount{ port = {0, -1, 0} }
local tie, thread = attach{ point = point, to = jaws }, stitch{ from = point, to = body:point{0.008, 0.005, 0} }
tie:release()
thread:cut()
local pin = body:pin{ min = {-1, -1, -1}, max = {1, -0.009, 1} }
ball:move{ by = {0, -0.002, 0}, time = 0.1 }
local contact = contacts()[1]
local knife = scalpel{ edge = {{0, -0.02, 0}, {0, 0.02, 0}}, at = {0.002, 0, -0.02} }
knife:move{ by = {0, 0, 0.04}, time = 0.1 }
knife:cutting(false)
local line = strand{ points = ends }
forceps{ at = ends[1] }:close()
local holder = frame{}
local hook = needle{ at = {0, 0.011, 0.005}, radius = 0.005, root = holder, thread = false, puncture_force = 0.001 }
holder:move{ turn = { axis = hook:axis(), degrees = 120 }, about = hook:centre(), time = 0.2 }
local eyelet = hook:track()[1]
for _, each in ipairs{ hook, line } do each:pause() end
local stream, trial = flow{ speed = 0 }, motion{ file = "synthetic_incision.csv" }

local function method(object, name) return function(options) return object[name](object, options) end end
-- Puts the options under that key, among any others.
local function under(call, key, others)
  return function(options)
    local all = { [key] = options }
    for other, value in pairs(others or {}) do all[other] = value end
    return call(all)
  end
end
local function listed(call) return function(options) return call{ options } end end
local function in_tissue(key) return under(tissue, key, { box = size }) end
local function picture(view) return capture("", view) end
local drive = method(trial, "drive")
local function try_command(kind)
  local has_own_call = kind == "snapshot" or kind == "restore" or kind == "discard"
  if has_own_call and not pcall(command, { kind }) then error("there is no such command for scripts") end
  command{ kind, ["~"] = true }
end

return {
  options = {
    WorldOptions = world, SettleOptions = settle, TaskOptions = task, Shape = listed(under(task, "avoid")),
    View = picture, Rotation = under(frame, "rotation"), Capsule = under(probe, "capsule"), Mesh = under(probe, "mesh"),
    TissueOptions = tissue, Material = method(body, "set"), PinOptions = method(body, "pin"),
    VoxelSize = method(body, "rebuild"), Plasticity = in_tissue("plastic"), Layer = in_tissue("skin"),
    Inclusion = listed(in_tissue("inclusions")),
    ProbeOptions = probe, FloorOptions = floor, FrameOptions = frame, ForcepsOptions = forceps,
    GrasperOptions = grasper, Jaw = under(grasper, "jaw"), ScalpelOptions = scalpel, ScissorsOptions = scissors,
    MoveOptions = method(ball, "move"), JawOptions = method(jaws, "close"), ColliderChanges = method(ball, "set"),
    ResizeOptions = method(ball, "resize"), MountOptions = method(rod, "mount"), SteerOptions = method(rod, "steer"),
    ModelPose = method(ball:force_model(), "at"),
    StitchOptions = stitch, AttachOptions = attach,
    StitchThread = method(stitch{ from = point, to = body:point{0.008, -0.005, 0} }, "set"),
    StrandOptions = strand, SheetOptions = sheet, MovingMeshOptions = moving_mesh, NeedleOptions = needle,
    Bounds = under(strand, "pin"), Grid = under(sheet, "grid"), NeedleThread = under(needle, "thread"),
    FabricChanges = method(line, "set"), FabricPose = method(line, "pose"), ResetOptions = method(line, "reset"),
    FlowOptions = flow, MotionOptions = motion, Landmarks = method(trial, "register"), DriveOptions = drive,
    Follower = listed(under(drive, "tools")), Gripper = under(drive, "gripper", { tool = jaws }),
    MotionPose = method(trial, "pose"),
  },
  objects = {
    Vec = vec(0, 0, 0), Tissue = body, Point = point, Tool = pin, Stitch = thread, Attachment = tie, Fabric = line,
    Flow = stream, Motion = trial, Snapshot = snapshot(),
  },
  results = {
    Quaternion = ball:rotation(), Wrench = ball:wrench(), Joints = rod:joints(), ForceModel = ball:force_model(),
    PresetValues = preset("skin"), TissueStats = body:stats(), Piece = body:pieces()[2], FabricStats = line:stats(),
    Contact = assert(contact), Stroke = assert(strokes()[1]), Eyelet = assert(eyelet), Event = events,
  },
  -- Each call is given a word, and makes nothing.
  choices = {
    EventName = { call = on, refusal = "there is no event" },
    TissuePreset = { call = preset, refusal = "there is no preset" },
    PinChoice = { call = under(strand, "pin"), refusal = "there is no" },
    CommandKind = { call = try_command, refusal = "there is no" },
    Units = { call = under(motion, "units", { file = "synthetic_incision.csv", max_gap = -1 }), refusal = "units" },
    ViewName = { call = picture, refusal = "did you mean" },
    ViewColour = { call = under(picture, "colour"), refusal = "did you mean" },
    ViewLayer = { call = under(picture, "layers"), refusal = "did you mean" },
  },
}
