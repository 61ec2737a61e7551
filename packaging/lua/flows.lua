---@meta
-- Moving fluid, which drags on fabrics.

---With no `sphere`, `box` or `radial`, it acts everywhere.
---@class trocar.FlowOptions
---@field sphere? number Its radius
---@field box? trocar.Vector Its size
---@field radial? number Its radius. It runs outward, or with a negative speed inward
---@field direction? trocar.Vector By default, +x
---@field rotation? trocar.Rotation In place of that: it runs along its own x
---@field speed? number By default, 1
---@field velocity? trocar.Vector In place of those three
---@field at? trocar.Vector Its centre
---@field on? trocar.Tool|false Its place and direction are in that tool's frame
---@field fluid? "air"|"water"|number Or a density
---@field turbulence? number A share of the speed, up to 2
---@field frequency? number Of the turbulence, in hertz
---@field noise? number How much of that is noise, and not a wave
---@field seed? integer
---@field enabled? boolean

---@class trocar.Flow
local Flow = {}

---@param options trocar.FlowOptions
function Flow:set(options) end

---@param options? trocar.FlowOptions
---@return trocar.Flow
function flow(options) end
