---@meta
-- What has happened: events, contacts and strokes.

---@alias trocar.EventName
---| "severed" # A new piece comes away
---| "pieces" # A body's number of pieces changes
---| "stroke" # A stroke ends
---| "sleep" # A body falls asleep
---| "wake" # A body wakes
---| "contact_began" # Two things start to touch
---| "contact_ended" # They cease to
---| "released" # A holder, a stitch or an attachment lets go
---| "punctured" # A needle's tip goes into a body
---| "came_out" # It comes out
---| "fabric_cut" # A blade cuts a fabric
---| "grasped" # Forceps or a grasper take hold of a fabric
---| "let_go" # They open
---| "slipped" # They lose their hold
---| "teleported" # A fabric's root passes `teleport_distance` or `teleport_angle` in a step
---| "fabric_sleep" # A fabric falls asleep
---| "fabric_wake" # A fabric wakes

---@class trocar.Contact
---@field body? trocar.Tissue
---@field tool? trocar.Tool
---@field other? trocar.Tissue|trocar.Tool The second of two bodies, or of two tools
---@field force trocar.Vec On `tool`, or else on `other`, over the last step in which they touched
---@field centre trocar.Vec
---@field peak number The greatest such force
---@field first_step integer When they met

---@class trocar.Stroke
---@field body trocar.Tissue
---@field tool trocar.Tool
---@field first_step integer
---@field last_step integer
---@field length number
---@field depth number
---@field area number Of one wall
---@field areas table<string, number> By the name of each layer and inclusion, and of the body itself
---@field from trocar.Vec Where it began, at rest
---@field to trocar.Vec Where it ended
---@field centre trocar.Vec The middle of its wall

---Each has the first three fields, and those that bear on it.
---@class trocar.Event: trocar.Contact, trocar.Stroke
---@field event trocar.EventName
---@field step integer
---@field time number
---@field piece integer `severed`: the new piece's id
---@field parent integer `severed`: the id of the piece that it left
---@field mass number `severed`
---@field count integer `pieces`
---@field cause "opened"|"slipped"|"broke"|"tore"|"cut"|"removed"|"lost" `released`
---@field stitch? trocar.Stitch `released`
---@field attachment? trocar.Attachment `released`
---@field fabric trocar.Fabric For a fabric's events
---@field particle? integer For a fabric's events
---@field position trocar.Vec For a fabric's events
---@field force any A vec, but for a fabric's events a number

---Has the function called after each step in which that happens.
---@param event trocar.EventName
---@param handler fun(event: trocar.Event)
function on(event, handler) end

---The pairs that are touching.
---@return trocar.Contact[]
function contacts() end

---Every stroke so far.
---@return trocar.Stroke[]
function strokes() end
