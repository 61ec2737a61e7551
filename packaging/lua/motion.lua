---@meta
-- Driving tools with a tracker's or a robot's file.

---All but `file` are as the flags of `trocar import`.
---@class trocar.MotionOptions
---@field file string A motion file, or an imported recording
---@field format? string By default, it goes by the extension
---@field units? trocar.Units|string
---@field reference? string The tool that the others are relative to
---@field columns? string Which column holds what
---@field quaternion? string The order of its parts
---@field euler? string The order of the angles
---@field angles? string Their unit
---@field time_unit? string
---@field rate? number Samples a second, for a file with no times
---@field max_gap? number The longest loss, in seconds, that is bridged

---@class trocar.Landmarks
---@field from trocar.Vector[] In the file, in metres: at least three that are not in line
---@field to trocar.Vector[] In the world
---@field scale? boolean Whether to fit a scale too

---@class trocar.Tracked
---@field name? string The tracked tool, if there are several
---@field offset? trocar.Vector In the tracked frame
---@field rotation? trocar.Rotation In the tracked frame

---@class trocar.Gripper
---@field open number The angle at which the jaws are wide open
---@field shut number

---@class trocar.Follower: trocar.Tracked
---@field tool? trocar.Tool
---@field rotate? boolean `false` keeps its own rotation
---@field gripper? trocar.Gripper

---@class trocar.DriveOptions: trocar.Follower
---@field tools? trocar.Follower[] For several tools
---@field from? number The time in the trial to start at
---@field to? number And to end at
---@field approach? number Seconds to reach the first pose. By default, 0.5

---@class trocar.MotionPose: trocar.Tracked
---@field time? number

---@class trocar.Motion
local Motion = {}

---Fits landmarks of the file to points of the world.
---@param options trocar.Landmarks
---@return number error Its root mean square
---@return number scale
function Motion:register(options) end

---Steps through the trial.
---@param options trocar.DriveOptions
function Motion:drive(options) end

---In the world, at that time.
---@param options? trocar.MotionPose
---@return trocar.Vec position
---@return trocar.Quaternion rotation
function Motion:pose(options) end

---@return number seconds
function Motion:duration() end

---@return string[] names
function Motion:tools() end

---@param options trocar.MotionOptions
---@return trocar.Motion
function motion(options) end
