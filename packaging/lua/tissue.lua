---@meta
-- Tissue, its materials and its points.

---@alias trocar.TissuePreset "liver"|"fat"|"muscle"|"skin"

---@class trocar.PresetValues
---@field young number
---@field density number
---@field toughness number
---@field prestrain number

---A preset's published values.
---@param name trocar.TissuePreset
---@return trocar.PresetValues
function preset(name) end

---@class trocar.Plasticity
---@field yield? number The strain past which it flows. By default, 0.05
---@field creep? number In 1/s: how fast elastic strain past that becomes plastic. By default, 10
---@field recovery? number In 1/s: how fast plastic strain fades. By default, 0
---@field cap? number The most plastic strain. By default, 0.5

---@class trocar.Material: trocar.Filtered
---@field preset? trocar.TissuePreset Sets `young` and `density`, unless they are given
---@field young? number In pascals. By default, 5e3
---@field poisson? number From 0 to 0.499. By default, 0.45
---@field density? number By default, 1050
---@field stiffening? number How fast the shear modulus grows with strain. By default, 0.5
---@field damping? number In 1/s. By default, 5
---@field mass_scale? number Multiplies inertia but not weight, for slow work
---@field sleep? boolean Whether it sleeps once it is still. By default, it does
---@field toughness? number In J/m². By default, 0
---@field prestrain? number|trocar.Vector How far it starts stretched
---@field plastic? trocar.Plasticity|boolean
---@field friction? number Against other tissue. By default, 0.3
---@field margin? number Keeps everything this far from its surface
---@field tissue_contact? boolean `false` lets it pass through other tissues
---@field self_contact? boolean `false` lets its pieces, walls and folds pass through each other

---@class trocar.Region: trocar.Named
---@field preset? trocar.TissuePreset Sets `name` and `young`, unless they are given
---@field young? number By default, the body's
---@field toughness? number By default, the body's
---@field colour? trocar.Colour By default, it goes by its name

---@class trocar.Layer: trocar.Region
---@field thickness? number The last layer may leave it out, for all the rest
---@field prestrain? number Its stretch along the surface
---@field facing? trocar.Vector As for the body

---@class trocar.Inclusion: trocar.Region, trocar.Shape
---@field ellipsoid? trocar.Vector Its size, in place of another shape

---@class trocar.VoxelSize
---@field resolution? integer Voxels on the longest axis. By default, 32
---@field voxel? number A voxel's side, in place of that

---One of `box`, `ellipsoid`, `liver` and `mesh`. `at` is the centre of its bounding box.
---@class trocar.TissueOptions: trocar.Material, trocar.VoxelSize, trocar.Placed, trocar.Named
---@field box? trocar.Vector Its size
---@field ellipsoid? trocar.Vector Its size
---@field liver? trocar.Vector The size of a generated liver: `{0.22, 0.11, 0.16}` is life size
---@field mesh? string|trocar.Mesh An STL, OBJ, PLY, FBX or glTF file, or lists
---@field units? trocar.Units|string Of the mesh
---@field blueprint? string A file that keeps a mesh's voxels
---@field velocity? trocar.Vector At the start
---@field skin? trocar.Layer The outermost layer. By default, 2 mm thick
---@field layers? trocar.Layer[]|{ facing: trocar.Vector? } From the outside in
---@field facing? trocar.Vector Layers lie only under the surface that looks this way
---@field inclusions? trocar.Inclusion[] In the world
---@field colour? trocar.Colour Of the body's own material

---@class trocar.TissueStats
---@field mass number
---@field volume number At rest
---@field voxel number A voxel's side
---@field voxels integer
---@field copies integer How many cuts have added
---@field broken_edges integer
---@field nodes integer
---@field max_speed number
---@field asleep boolean
---@field min trocar.Vec Around its surface now
---@field max trocar.Vec
---@field substeps integer In the last step
---@field clamps integer How often it has met a limit

---@class trocar.Piece
---@field id integer
---@field parent? integer
---@field mass number
---@field centre trocar.Vec
---@field velocity trocar.Vec

---`min` and `max`, or else a shape.
---@class trocar.PinOptions: trocar.Shape
---@field min? trocar.Vector
---@field max? trocar.Vector

---@class trocar.Point
local Point = {}

---@return trocar.Vec
function Point:position() end

---@return integer id
function Point:piece() end

---@class trocar.Tissue
local Tissue = {}

---Changes those from the next step.
---@param options trocar.Material
function Tissue:set(options) end

---Ends sleep.
function Tissue:wake() end

---Holds the nodes in that region of the world. A node belongs to its first pin.
---@param options trocar.PinOptions
---@return trocar.Tool
function Tissue:pin(options) end

---@return trocar.TissueStats
function Tissue:stats() end

---@return trocar.Piece[] pieces Heaviest first
function Tissue:pieces() end

---The material that is there now.
---@param position trocar.Vector
---@return trocar.Point
function Tissue:point(position) end

---Makes it again: uncut, and at rest where it was first made.
---@param options? trocar.VoxelSize
function Tissue:rebuild(options) end

---What it exerts on all tools.
---@return trocar.Wrench
function Tissue:wrench() end

---@param options trocar.TissueOptions
---@return trocar.Tissue
function tissue(options) end
