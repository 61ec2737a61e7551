---@meta
-- Vectors, rotations and shapes. Units are SI, and y is up.

---@class trocar.Vec
---@field x number
---@field y number
---@field z number
---@operator add(trocar.Vector): trocar.Vec
---@operator sub(trocar.Vector): trocar.Vec
---@operator mul(number): trocar.Vec
---@operator div(number): trocar.Vec
---@operator unm: trocar.Vec
local Vec = {}

---@return number
function Vec:length() end

---@param other trocar.Vector
---@return number
function Vec:dot(other) end

---@param other trocar.Vector
---@return trocar.Vec
function Vec:cross(other) end

---A vec, or `{x, y, z}` with or without the names.
---@alias trocar.Vector trocar.Vec|number[]|{ x: number, y: number, z: number }

---@param x number
---@param y number
---@param z number
---@return trocar.Vec
---@overload fun(vector: trocar.Vector): trocar.Vec
function vec(x, y, z) end

---Right-handed: `axis` and `degrees`, or else all four parts of a quaternion.
---@class trocar.Rotation
---@field axis? trocar.Vector
---@field degrees? number
---@field w? number
---@field x? number
---@field y? number
---@field z? number

---@class trocar.Quaternion: trocar.Rotation
---@field w number
---@field x number
---@field y number
---@field z number

---`"#rrggbb"`, or red, green and blue from 0 to 1.
---@alias trocar.Colour string|trocar.Vector

---@alias trocar.Units "m"|"cm"|"mm"|"um"|"in"

---@class trocar.Wrench
---@field force trocar.Vec In newtons, averaged over the last step
---@field torque trocar.Vec About the tool's origin, or for a body, the world's
---@field centre trocar.Vec Of contact

---@class trocar.Capsule
---@field radius number
---@field length number Along y, with its caps
---@field top_radius? number Makes it taper

---@class trocar.Mesh
---@field vertices trocar.Vector[]
---@field triangles integer[][] Each is three vertex numbers, from 1

---@class trocar.Named
---@field name? string For messages, the recording and `find`

---@class trocar.Placed
---@field at? trocar.Vector By default, the origin
---@field rotation? trocar.Rotation

---One of `sphere`, `capsule`, `box` and `plane`.
---@class trocar.Solid
---@field sphere? number Its radius
---@field capsule? trocar.Capsule|number[]
---@field box? trocar.Vector Its size
---@field plane? true Solid below its own y = 0
---@field margin? number Swells it all round

---@class trocar.Shape: trocar.Solid, trocar.Placed, trocar.Named

---@class trocar.Timed
---@field time? number In seconds. By default, one step
---@field ease? boolean Starts and stops gently, in place of a constant speed
---@field wait? boolean `false` returns at once, and it goes on as time passes

---Two things collide only if each lists the other's layer.
---@class trocar.Filtered
---@field contact_layer? integer From 1 to 32. By default, 1
---@field collides_with? integer[] By default, every layer
