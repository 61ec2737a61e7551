---@meta
-- Colliders, holders and blades, and the methods that they share.

---@class trocar.Surface: trocar.Filtered
---@field friction? number By default, 0.3
---@field stickiness? number In pascals: how hard it can pull on tissue that it has touched
---@field release_distance? number How far that tissue can be pulled away. By default, 0.001
---@field surface_contact? boolean `false` touches only the surface's points, which is faster
---@field enabled? boolean `false` touches nothing

---@class trocar.FreeBody
---@field mass? number Makes a probe a free rigid body. 0 makes it still again
---@field two_way? boolean `false` pushes tissue without being pushed back

---@class trocar.Form: trocar.Solid
---@field mesh? string|trocar.Mesh A file or lists, in place of another shape
---@field units? trocar.Units|string Of the mesh
---@field resolution? integer Of the mesh's distance field
---@field centred? boolean `false` keeps the mesh's own origin
---@field blueprint? string A file that keeps the mesh's distance field

---@class trocar.ProbeOptions: trocar.Form, trocar.Surface, trocar.FreeBody, trocar.Placed, trocar.Named

---A collider, or with a `mass` a free rigid body.
---@param options trocar.ProbeOptions
---@return trocar.Tool
function probe(options) end

---@class trocar.FloorOptions: trocar.Surface, trocar.Named
---@field y? number
---@field margin? number

---A level plane collider.
---@param options? trocar.FloorOptions
---@return trocar.Tool
function floor(options) end

---@class trocar.FrameOptions: trocar.Placed, trocar.Named

---Only a pose, for the roots of strands and for flows to ride on.
---@param options? trocar.FrameOptions
---@return trocar.Tool
function frame(options) end

---@class trocar.ForcepsOptions: trocar.FrameOptions
---@field radius? number What it holds when it closes. By default, 0.005

---A holder, which does not collide.
---@param options? trocar.ForcepsOptions
---@return trocar.Tool
function forceps(options) end

---@class trocar.Jaw
---@field length? number By default, 0.016
---@field width? number By default, 0.005
---@field thickness? number By default, a third of the width

---@class trocar.GrasperOptions: trocar.FrameOptions, trocar.Surface
---@field jaw? trocar.Jaw|number[]
---@field opening? number The widest gap. By default, 0.012
---@field force? number With which each jaw presses. By default, 1

---Two jaws that hold by friction. They point along +x, and close along y on `at`.
---@param options? trocar.GrasperOptions
---@return trocar.Tool
function grasper(options) end

---@class trocar.ScalpelOptions: trocar.FrameOptions
---@field edge trocar.Vector[] Its tip and its heel, in the tool's frame
---@field cutting? boolean By default, it is

---Cuts whatever its edge sweeps through.
---@param options trocar.ScalpelOptions
---@return trocar.Tool
function scalpel(options) end

---@class trocar.ScissorsOptions: trocar.FrameOptions
---@field length? number By default, 0.03
---@field opening? number In degrees. By default, 50

---`at` is the pivot. The jaws point along +x, and close along y.
---@param options? trocar.ScissorsOptions
---@return trocar.Tool
function scissors(options) end

---@class trocar.MoveOptions: trocar.Timed
---@field to? trocar.Vector Where it ends
---@field by? trocar.Vector Or how far it goes
---@field rotation? trocar.Rotation How it ends up
---@field turn? trocar.Rotation Or how it turns about the world's axes
---@field about? trocar.Vector The world point that it turns about. By default, its own origin

---@class trocar.JawOptions
---@field time? number By default, one step for scissors and 0.2 for a grasper
---@field to? number The closure, from 0 for wide open to 1
---@field wait? boolean `false` returns at once

---@class trocar.ColliderChanges: trocar.Surface, trocar.FreeBody
---@field force? number Of a grasper's jaws

---@class trocar.ResizeOptions: trocar.Form
---@field scale? number About its origin, in place of a new shape

---@class trocar.MountOptions
---@field port trocar.Vector In the world
---@field axis? trocar.Vector Along the shaft toward the tip, in the tool's frame
---@field tip? trocar.Vector In the tool's frame
---@field up? trocar.Vector In the world
---@field time? number For the swing into line. By default, one step

---Each says where its joint ends. The angles are in degrees, and are zero as the tool was mounted.
---@class trocar.SteerOptions: trocar.Timed
---@field yaw? number About `up`
---@field pitch? number Takes the tip toward `up`
---@field roll? number About the shaft
---@field insertion? number From the port to the tip
---@field tip? trocar.Vector A world point, in place of yaw, pitch and insertion

---@class trocar.Joints
---@field yaw number
---@field pitch number
---@field roll number
---@field insertion number
---@field tip trocar.Vec In the world

---@class trocar.ModelPose
---@field position? trocar.Vector
---@field rotation? trocar.Rotation

---@class trocar.ForceModel
---@field kind "free"|"contact"|"held"
---@field step integer
---@field position trocar.Vec The tool's, at that step
---@field centre trocar.Vec Where the force acts
---@field force trocar.Vec
---@field couple trocar.Vec
---@field normal trocar.Vec
---@field friction number
---@field stiffness trocar.Vec[] Three rows, in N/m
local ForceModel = {}

---What it predicts at that pose.
---@param pose trocar.ModelPose
---@return trocar.Wrench
function ForceModel:at(pose) end

---@class trocar.Tool
local Tool = {}

---A new move replaces an unfinished one. A mounted tool moves its tip.
---@param options trocar.MoveOptions
function Tool:move(options) end

---Forceps take hold at once, with no options. Scissors and graspers work their jaws.
---@param options? trocar.JawOptions
function Tool:close(options) end

---Forceps and pins let go at once, with no options. Scissors and graspers work their jaws.
---@param options? trocar.JawOptions
function Tool:open(options) end

---@return trocar.Vec
function Tool:position() end

---@return trocar.Quaternion
function Tool:rotation() end

---Of a free body's centre of mass.
---@return trocar.Vec
function Tool:velocity() end

---What tissue, fabrics and free bodies exert on it.
---@param body? trocar.Tissue For only that body's share
---@return trocar.Wrench
function Tool:wrench(body) end

---A spring that predicts its wrench at nearby poses.
---@return trocar.ForceModel
function Tool:force_model() end

---A blade that is not cutting passes through tissue.
---@param is_cutting boolean
function Tool:cutting(is_cutting) end

---@param options trocar.ColliderChanges
function Tool:set(options) end

---Gives a probe another shape, or scales it.
---@param options trocar.ResizeOptions
function Tool:resize(options) end

---It lets go and is gone.
function Tool:remove() end

---Whether a grasper has hold of something.
---@return boolean
function Tool:holding() end

---Between a grasper's jaws.
---@return number
function Tool:gap() end

---Pivots it about a laparoscopic port.
---@param options trocar.MountOptions
function Tool:mount(options) end

---Drives a mounted tool's joints, or its tip.
---@param options trocar.SteerOptions
function Tool:steer(options) end

---@return trocar.Joints
function Tool:joints() end

---Frees it, and stops it where it is.
function Tool:unmount() end
