---@meta
-- The world, time, parameters and results.

---@class trocar.WorldOptions
---@field gravity? trocar.Vector By default, `{0, -9.81, 0}`
---@field rate? integer Steps a second, fixed after the first step. By default, 60
---@field drag? number Slows all motion, in 1/s. By default, 0
---@field solver? "explicit"|"xpbd"
---@field substeps? integer|"auto" In a step
---@field max_copies? integer How many copies of voxels cuts may add
---@field push_out? number How fast an overlap is undone. By default, 0.05

---Optional, and it may be called again: what it does not name stays as it is.
---@param options? trocar.WorldOptions
function world(options) end

---Advances time by the nearest whole number of steps, and at least one.
---@param seconds number
function wait(seconds) end

---Takes one step.
function step() end

---@return number seconds Simulated so far
function now() end

---@class trocar.SettleOptions
---@field speed? number By default, 5e-4
---@field timeout? number By default, 10

---Steps until everything has stayed under `speed` for 0.1 s.
---@param options? trocar.SettleOptions
---@return boolean settled
function settle(options) end

---The default, unless `--set name=value` overrides it.
---@generic T: number|string|boolean
---@param name string
---@param default T
---@return T
function param(name, default) end

---Records a number. A boolean is 1 or 0.
---@generic T: number|boolean
---@param name string
---@param value T
---@return T
function measure(name, value) end

---Records a check. After a failure the run goes on, and ends with status 1.
---@param ok any
---@param message? string
---@return boolean ok
function expect(ok, message) end

---Measures `value`, and expects it within `tolerance` times the size of `expected`.
---@param name string
---@param value number
---@param expected number
---@param tolerance number
---@return boolean ok
function expect_near(name, value, expected, tolerance) end

---Runs a `.lua` file, found relative to the script, and returns what it returns.
---@param path string
---@return any ...
function include(path) end

---@class trocar.Snapshot
local Snapshot = {}

---Takes the world back to it.
function Snapshot:restore() end

---Frees its memory.
function Snapshot:discard() end

---Saves the world as it is now.
---@return trocar.Snapshot
function snapshot() end

---Takes the world back. What was made since is gone.
---@param saved trocar.Snapshot
function restore(saved) end

---The thing of that name, as in a run that branches from a recording.
---@param name string
---@return trocar.Tissue|trocar.Tool|trocar.Fabric
function find(name) end

---@class trocar.TaskOptions
---@field name? string
---@field line? trocar.Vector[] The line to cut, or the wound to close, at rest
---@field marks? trocar.Vector[] Where the ends of stitches belong
---@field up? trocar.Vector Distances from the line and the marks are measured across this
---@field avoid? (string|trocar.Shape)[] What must not be cut: shapes, or names of regions, tissues or fabrics
---@field lesion? string The name of an inclusion to find or to remove
---@field tools? trocar.Tool[] The instruments that the trainee holds
---@field start? number The time from which it is scored
---@field rubric? string A file, found relative to the script
---@field synthetic? boolean Labels the attempt as a script's, and not a person's

---States what a trainee is asked to do. Call it after making what it names.
---@param options trocar.TaskOptions
function task(options) end

---The same from JSON text, as an exported scenario has it.
---@param event string
---@param rubric? string
function recorded_task(event, rubric) end

---@alias trocar.CommandKind
---| "configure"|"add_tissue"|"set_material"|"wake"|"add_pin"|"add_probe"|"add_forceps"|"move"|"close"|"open"
---| "add_scalpel"|"add_scissors"|"set_cutting"|"set_jaws"|"limit_copies"|"rebuild"|"set_yielding"|"set_prestrain"
---| "set_colour"|"add_layer"|"add_inclusion"|"set_contact"|"set_push_out"|"set_collider"|"reshape"|"remove"
---| "add_grasper"|"add_stitch"|"set_stitch"|"add_attachment"|"release"
---| "add_frame"|"add_fabric"|"pose_fabric"|"set_fabric"|"set_trait"|"root_fabric"|"root_in_tissue"|"hold_particle"
---| "tie_particle"|"reset_fabric"|"lock_thread"|"remove_fabric"|"set_flow"

---Its kind, and then its fields by name, in SI units. One that is left out is zero, no turn, or none.
---@alias trocar.Command { [1]: trocar.CommandKind, [string]: any }

---Applies one of the commands that other calls come down to, and takes no step.
---@param fields trocar.Command
---@return any made What it makes, if anything
function command(fields) end
