---@meta
-- Stitches and attachments.

---@class trocar.StitchThread
---@field length? number What it tightens to. By default, the unstressed length of the tissue between its ends
---@field speed? number By default, 0.01
---@field max_tension? number Past this it tears out

---@class trocar.StitchOptions: trocar.StitchThread
---@field from trocar.Point
---@field to trocar.Point

---@class trocar.Stitch
local Stitch = {}

---@return number newtons Averaged over the last step
function Stitch:tension() end

---@return number
function Stitch:length() end

---Whether it is still there.
---@return boolean
function Stitch:holding() end

---Tightens or loosens it.
---@param options trocar.StitchThread
function Stitch:set(options) end

function Stitch:cut() end

function Stitch:remove() end

---@param options trocar.StitchOptions
---@return trocar.Stitch
function stitch(options) end

---@class trocar.AttachOptions
---@field point trocar.Point
---@field to trocar.Tool
---@field compliance? number In m/N
---@field break_force? number Past this it lets go

---@class trocar.Attachment
local Attachment = {}

---On the tool, averaged over the last step.
---@return trocar.Vec
function Attachment:force() end

---@return boolean
function Attachment:holding() end

function Attachment:release() end

---Ties a material point to a tool.
---@param options trocar.AttachOptions
---@return trocar.Attachment
function attach(options) end
