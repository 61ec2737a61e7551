---@meta
-- Strands, sheets, needles and moving meshes. A particle's id counts from 1, or back from -1.

---@class trocar.Bounds
---@field min trocar.Vector
---@field max trocar.Vector

---@alias trocar.PinChoice "root"|"tip"|"ends"|"all"|"corners"|"edges"

---@class trocar.Rooted: trocar.Named
---@field root? trocar.Tool|trocar.Point Its pose moves with this, which holds the first particle of each chain

---@class trocar.Pinned: trocar.Rooted
---@field pin? trocar.PinChoice|integer[]|trocar.Bounds|trocar.Vector[]|false Particles that follow the pose

---@class trocar.StrandOptions: trocar.Pinned, trocar.FabricStyle
---@field points trocar.Vector[] Root first
---@field particles? integer Spreads that many along the line
---@field spacing? number Or spreads them this far apart

---@param options trocar.StrandOptions
---@return trocar.Fabric
function strand(options) end

---Each is two numbers, along x and z, or one for both.
---@class trocar.Grid
---@field size? number|number[] By default, 0.1
---@field particles? integer|integer[] By default, 17
---@field spacing? number|number[] In place of `particles`

---@class trocar.FabricMesh: trocar.Placed
---@field mesh? string|trocar.Mesh A file, or lists
---@field units? trocar.Units|string Of the mesh
---@field centred? boolean Whether it is centred on `at`, as a file is by default

---One of `grid`, `strands` and `mesh`.
---@class trocar.SheetOptions: trocar.Pinned, trocar.FabricMesh, trocar.FabricStyle
---@field grid? trocar.Grid|number|number[] A flat sheet that faces +y, or only its size
---@field strands? trocar.Vector[][]|trocar.Fabric[] Chains to join side by side
---@field tube? boolean Joins the last of them to the first
---@field particles? integer|integer[]
---@field spacing? number|number[]

---@param options trocar.SheetOptions
---@return trocar.Fabric
function sheet(options) end

---@class trocar.MovingMeshOptions: trocar.Rooted, trocar.FabricMesh, trocar.FabricStyle
---@field vertices? trocar.Vector[] With `triangles`, in place of `mesh`
---@field triangles? integer[][]

---A collider for other fabrics, which follows its pose exactly.
---@param options trocar.MovingMeshOptions
---@return trocar.Fabric
function moving_mesh(options) end

---@class trocar.NeedleThread: trocar.FabricStyle
---@field length? number Straight on from the swage. By default, 0.1
---@field points? trocar.Vector[] Or through these
---@field spacing? number By default, 0.0015

---@class trocar.NeedleOptions: trocar.Pinned, trocar.Placed, trocar.FabricSettings
---@field radius? number Of the arc. By default, 0.008
---@field arc? number In degrees. By default, 180
---@field wire? number The radius of the steel. By default, 0.0003
---@field thread? trocar.NeedleThread|boolean

---The arc is in its own x-y plane, about `at`. A positive turn about z drives the tip down, under and out.
---@param options? trocar.NeedleOptions
---@return trocar.Fabric
function needle(options) end

---@class trocar.FabricChanges: trocar.FabricStyle
---@field particle? integer Gives only that one these traits

---@class trocar.FabricPose: trocar.Timed
---@field points trocar.Vector[] One for each particle that it was made with

---@class trocar.ResetOptions
---@field keep_shape? boolean Stops it as it is, and not back in its pose

---@class trocar.FabricStats
---@field particles integer
---@field segments integer
---@field triangles integer
---@field pieces integer
---@field contacts integer
---@field crossings integer Links that pass through a triangle
---@field mass number
---@field max_speed number
---@field min trocar.Vec
---@field max trocar.Vec
---@field asleep boolean
---@field paused boolean

---@class trocar.Eyelet
---@field body trocar.Tissue
---@field position trocar.Vec
---@field force trocar.Vec On the tissue
---@field bite integer
---@field locked boolean

---@class trocar.Fabric
local Fabric = {}

---@param options trocar.FabricChanges
function Fabric:set(options) end

---@param id integer
---@return trocar.Vec
function Fabric:position(id) end

---@param id integer
---@return trocar.Vec
function Fabric:velocity(id) end

---@return trocar.Vec[]
function Fabric:positions() end

---How each segment has turned since it was made.
---@return trocar.Quaternion[]
function Fabric:rotations() end

---@param position trocar.Vector
---@return integer id
function Fabric:nearest(position) end

---Holds that particle where it is now.
---@param id integer
function Fabric:pin(id) end

---Frees that particle from whatever holds it.
---@param id integer
function Fabric:release(id) end

---Ties that particle to where it now is on a tool, or to a material point.
---@param id integer
---@param target trocar.Tool|trocar.Point
function Fabric:attach(id, target) end

---From now on the pose moves with that, or with `nil`, stays still.
---@param target? trocar.Tool|trocar.Point
function Fabric:root(target) end

---Takes the pose to those points.
---@param options trocar.FabricPose
function Fabric:pose(options) end

---@param options? trocar.ResetOptions
function Fabric:reset(options) end

---@param is_paused? boolean By default, true
function Fabric:pause(is_paused) end

function Fabric:remove() end

---@param segment? integer By default, the one with the most
---@return number newtons
function Fabric:tension(segment) end

---@return number
function Fabric:length() end

---@return number
function Fabric:rest_length() end

---@return trocar.FabricStats
function Fabric:stats() end

---Writes `name.json` beside the recording.
---@param name string
function Fabric:save_preset(name) end

---A needle's.
---@return trocar.Vec
function Fabric:tip() end

---Where a needle meets its thread.
---@return trocar.Vec
function Fabric:swage() end

---Of a needle's arc.
---@return trocar.Vec
function Fabric:centre() end

---A positive turn about it, through the centre, advances a needle's tip.
---@return trocar.Vec
function Fabric:axis() end

---A third of the way from a needle's swage to its tip.
---@return trocar.Vec
function Fabric:grip_point() end

---How often a needle has punctured.
---@return integer
function Fabric:bites() end

---Whether a needle's tip is in tissue.
---@return boolean
function Fabric:is_inside() end

---Of a needle's tip on the surface.
---@return number newtons
function Fabric:tip_force() end

---The places that a needle's thread runs through, oldest first.
---@return trocar.Eyelet[]
function Fabric:track() end

---Locks a needle's thread where it last came out of tissue.
function Fabric:lock() end

---Undoes every lock.
function Fabric:unlock() end
