---@meta
-- Pictures from a scenario.

---@alias trocar.ViewName "iso"|"iso_left"|"iso_back"|"front"|"back"|"left"|"right"|"top"|"bottom"
---@alias trocar.ViewColour "tissue"|"piece"|"strain"|"stress"|"speed"|"fill"
---@alias trocar.ViewLayer "lattice"|"nodes"|"broken_edges"|"forces"|"sweep"|"bounds"

---@class trocar.View
---@field view? trocar.ViewName
---@field azimuth? number Degrees from +z toward +x
---@field elevation? number Degrees up from level
---@field eye? trocar.Vector Where the camera is, in place of those three
---@field target? trocar.Vector What is in the middle of the picture
---@field up? trocar.Vector
---@field fov? number Degrees from bottom to top. By default, 24
---@field zoom? number
---@field size? integer[] In pixels. By default, `{1280, 720}`
---@field colour? trocar.ViewColour
---@field range? number[] The low and high ends of the colour bar, in SI units
---@field layers? trocar.ViewLayer|trocar.ViewLayer[]
---@field background? "dark"|"light"
---@field surface? boolean `false` leaves the layers in its place
---@field instruments? boolean
---@field legend? boolean

---Saves a picture beside the recording.
---@param name string
---@param view? trocar.View|trocar.ViewName
function capture(name, view) end
