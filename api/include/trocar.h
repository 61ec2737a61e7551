/// Trocar's C API: soft tissue under surgical instruments, recorded so that it replays to the bit.
///
/// Units are SI and y is up. Start each definition from its `tc_default_` function, so that fields added later have
/// their defaults. A call that refuses its input changes nothing. Worlds share no state: each may have a thread of its
/// own, but one world must not be used from two threads at once. Ids are valid only in the world that made them.
#ifndef TROCAR_H
#define TROCAR_H

#include <stdbool.h>
#include <stdint.h>

#include "trocar_status.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct tc_vec {
    double x, y, z;
} tc_vec;

/// A quaternion. It need not be of unit length.
typedef struct tc_rotation {
    double w, x, y, z;
} tc_rotation;

/// By the right-hand rule. Unlike a rotation, it can be more than a half turn.
typedef struct tc_turn {
    tc_vec axis;
    double degrees;
} tc_turn;

/// An axis of zero length gives a rotation that every call refuses.
tc_rotation tc_rotation_of(tc_turn turn);
/// The shorter of the two turns.
tc_turn tc_turn_of(tc_rotation rotation);

/// Zeroed ids name nothing.
typedef struct tc_tissue {
    int32_t id;
} tc_tissue;
typedef struct tc_tool {
    int32_t id;
} tc_tool;
typedef struct tc_point {
    int32_t id;
} tc_point;
typedef struct tc_stitch {
    int32_t id;
} tc_stitch;
typedef struct tc_attachment {
    int32_t id;
} tc_attachment;
typedef struct tc_fabric_id {
    int32_t id;
} tc_fabric_id;

/// A surface in memory. Vertices are three numbers each, and triangles three indices from zero.
typedef struct tc_surface {
    const double *vertices;
    const int32_t *triangles;
    int32_t vertex_count, triangle_count;
} tc_surface;

typedef enum tc_shape_kind { TC_SPHERE, TC_CAPSULE, TC_BOX, TC_PLANE, TC_MESH } tc_shape_kind;

/// A capsule lies along y, and its length includes its caps. A plane is solid below y = 0.
/// Only a probe can be a mesh, or taper.
typedef struct tc_shape {
    tc_shape_kind kind;
    double radius, length;
    tc_vec size;
    double margin; ///< Swells it by this much all round.
    tc_vec at;
    tc_rotation rotation;
    double top_radius; ///< Of a capsule that tapers, at +y. 0 is the same as `radius`.
    const char *mesh;  ///< A file, or NULL to use `surface`.
    tc_surface surface;
    const char *units; ///< As a tissue's.
    int resolution;    ///< Cells of the mesh's distance field along its longest side, from 8 to 256, or 0 to choose.
    bool keep_origin;  ///< `at` is the mesh's own origin, and not the centre of its bounding box.
    const char *blueprint; ///< As a tissue's, for the mesh's distance field.
} tc_shape;

/// Two things collide unless either one ignores the other's layer.
typedef struct tc_filter {
    int layer;        ///< From 0 to 31.
    uint32_t ignores; ///< A bit for each layer.
} tc_filter;

const char *tc_version(void);

/// @name Backends
/// @{
int tc_backend_count(void);
const char *tc_backend_name(int index);
/// NULL if the backend can run here, or else why not.
const char *tc_backend_obstacle(int index);
/// @}

/// @name Worlds
/// @{
typedef struct tc_world tc_world;

/// Called after each step. `total` is 0 when it is not known. Returning false stops the call with TC_STOPPED.
typedef bool tc_progress_callback(void *context, int64_t steps, int64_t total);
typedef void tc_message_callback(void *context, const char *message);

enum { TC_LAST_STEP = -1, TC_NO_CHECKPOINTS = -1 };

typedef struct tc_world_def {
    const char *backend;   ///< NULL for the fastest CPU backend.
    int threads;           ///< 0 for one a core, up to 16.
    const char *recording; ///< The file to record to, or NULL for none. It appears at the first step.
    bool overwrite;
    const char *scenario_name, *source; ///< Stored in the recording for reference. May be NULL.
    int64_t seed;                       ///< Likewise.
    double max_time;                    ///< Simulated seconds after which stepping is refused: an hour by default.
    tc_progress_callback *on_step;
    tc_message_callback *on_warning, *on_failed_expectation;
    void *context;
    int64_t checkpoint_every; ///< Steps between the recording's checkpoints: 0 to choose, or TC_NO_CHECKPOINTS.
    /// A recording to branch from, or NULL. The world starts as that one was after `parent_step`, and its own recording
    /// starts with those steps. While the call gets there, `on_step` is told how far it is.
    const char *parent;
    int64_t parent_step; ///< 0 is just before the first step. By default it is TC_LAST_STEP.
} tc_world_def;

typedef struct tc_settings {
    tc_vec gravity;
    int rate;           ///< Steps a second. It cannot change after the first step.
    double drag;        ///< Slows all motion, in 1/s.
    const char *solver; ///< "explicit" or "xpbd".
    int substeps;       ///< In a step, or 0 for as many as it needs.
    int max_copies;     ///< How many copies of voxels cuts may add, or 0 for the most: 4,194,304.
    double push_out;    ///< How fast an overlap is undone, or 0 for 0.05 m/s.
} tc_settings;

typedef enum tc_outcome { TC_COMPLETED, TC_INTERRUPTED, TC_ABORTED } tc_outcome;

typedef struct tc_world_stats {
    int64_t steps;
    int substeps;  ///< In the last step: 0 if everything slept.
    uint64_t hash; ///< Chains every step's state hash.
    const char *backend;
    int threads;
    int failed_expectations;
    double seconds;           ///< Wall time spent stepping.
    double recording_seconds; ///< The part of that spent hashing and recording.
    /// How many ids of each kind there are, from 1. Stitches and attachments are numbered together, as ties.
    int32_t tissues, tools, ties, fabrics, flows;
} tc_world_stats;

tc_world_def tc_default_world_def(void);
tc_status tc_world_create(const tc_world_def *def, tc_world **result, tc_error *error);
/// Puts every step so far into the file. Stepping does that as it goes, so this is only for before a long pause.
tc_status tc_world_commit(tc_world *world, tc_error *error);
/// Completes the recording, after which the world can only be read. A world that is stopped before its
/// first step leaves no file.
tc_status tc_world_finish(tc_world *world, tc_outcome outcome, tc_error *error);
/// Without tc_world_finish, the recording is left unfinished.
void tc_world_destroy(tc_world *world);

tc_settings tc_world_settings(const tc_world *world);
tc_status tc_world_configure(tc_world *world, const tc_settings *settings, tc_error *error);
tc_world_stats tc_world_get_stats(const tc_world *world);

tc_status tc_step(tc_world *world, tc_error *error);
/// As tc_step, for a world that a person works: the recording's clock says that the step took this long by the wall
/// clock, and scoring goes by that. Later steps that are not timed take their simulated time.
tc_status tc_step_timed(tc_world *world, double wall_seconds, tc_error *error);
/// A duration rounds to the nearest whole step, and is at least one.
tc_status tc_wait(tc_world *world, double seconds, tc_error *error);
/// Steps until all has stayed under `speed` for a tenth of a second and no tool or pose is moving, or `timeout` passes.
tc_status tc_settle(tc_world *world, double speed, double timeout, bool *settled, tc_error *error);
double tc_now(const tc_world *world);

/// By name, as in a world that has branched. Of several with one name, it is the last that has not been removed.
/// The id is zero if there is none.
tc_tissue tc_tissue_named(const tc_world *world, const char *name);
tc_tool tc_tool_named(const tc_world *world, const char *name);
tc_fabric_id tc_fabric_named(const tc_world *world, const char *name);
/// @}

/// @name Snapshots. All of these are recorded.
/// @{
typedef struct tc_snapshot {
    int32_t id;
} tc_snapshot;

/// Keeps all of the world's state in memory, with its moves in progress.
tc_status tc_snapshot_take(tc_world *world, tc_snapshot *snapshot, tc_error *error);
/// Puts that state back, as often as is wanted. Time, measures and the recording go on from where they are. What was
/// made since is gone, and its ids will be given out again.
tc_status tc_snapshot_restore(tc_world *world, tc_snapshot snapshot, tc_error *error);
tc_status tc_snapshot_discard(tc_world *world, tc_snapshot snapshot, tc_error *error);
/// @}

/// @name Results. All of these are recorded.
/// @{
tc_status tc_measure(tc_world *world, const char *name, double value, tc_error *error);
/// A false `ok` is counted in the world's stats, and is no failure of the call.
tc_status tc_expect(tc_world *world, bool ok, const char *message, tc_error *error);
/// Measures `value`, and expects it within `tolerance` × |expected| of `expected`. `ok` may be NULL.
tc_status tc_expect_near(tc_world *world, const char *name, double value, double expected, double tolerance, bool *ok,
                         tc_error *error);
tc_status tc_note_number(tc_world *world, const char *parameter, double value, tc_error *error);
tc_status tc_note_boolean(tc_world *world, const char *parameter, bool value, tc_error *error);
tc_status tc_note_text(tc_world *world, const char *parameter, const char *value, tc_error *error);
/// Each name's last value, in the order of first use. Returns false past the last name.
bool tc_get_measure(const tc_world *world, int index, const char **name, double *value);
/// @}

/// @name Tissue
/// @{
/// Distortion past the yield strain becomes permanent. With no `creep`, tissue is elastic.
typedef struct tc_plasticity {
    double yield;
    double creep;    ///< In 1/s: how fast strain past the yield strain flows.
    double recovery; ///< In 1/s: how fast plastic strain fades.
    double cap;      ///< The most plastic strain.
} tc_plasticity;

typedef struct tc_material {
    double young, poisson, density;
    double stiffening; ///< How fast the shear modulus grows with strain.
    double damping;    ///< In 1/s. It spares a free piece's rigid motion.
    double mass_scale; ///< Multiplies inertia but not weight, which saves substeps in slow work.
    bool sleep;
    double toughness; ///< In J/m²: the force on a blade for each metre of its edge that is cutting.
    tc_vec prestrain; ///< How far it starts stretched along its own axes: 0.1 is 10%.
    tc_plasticity plastic;
} tc_material;

/// Tissue between two depths. Skin is a stiff first layer with prestrain.
typedef struct tc_layer {
    const char *name; ///< May be NULL.
    double thickness; ///< In the last layer, 0 is all the rest.
    double young;     ///< 0 for the tissue's own.
    double prestrain; ///< Along the surface.
    double toughness; ///< -1 for the tissue's own.
    int32_t colour;   ///< 0xRRGGBB, or -1 to go by its name.
} tc_layer;

/// Tissue within a shape, such as a tumour or a vessel. Its fields are as a layer's.
typedef struct tc_inclusion {
    const char *name;
    tc_shape shape;    ///< In the world, as the tissue is when it is made.
    bool is_ellipsoid; ///< The shape is a box, and this is the ellipsoid that fills it.
    double young, toughness;
    int32_t colour;
} tc_inclusion;

/// Published values for a kind of tissue. Those that are not known are 0.
typedef struct tc_preset {
    const char *name;
    double young, density, toughness, prestrain;
} tc_preset;

/// Liver, fat, muscle and skin, and then NULL.
const tc_preset *tc_get_preset(int index);
tc_plasticity tc_default_plasticity(void);
tc_layer tc_default_layer(void);
tc_inclusion tc_default_inclusion(void);

typedef struct tc_tissue_contact {
    double friction; ///< Against other tissue, as the geometric mean of the two. Against a tool, the tool's counts.
    double margin;   ///< Keeps everything this far from its surface.
    tc_filter filter;
    bool passes_tissue; ///< It goes through other tissues,
    bool passes_itself; ///< or through its own folds, pieces and walls.
} tc_tissue_contact;

typedef enum tc_tissue_shape { TC_TISSUE_BOX, TC_TISSUE_ELLIPSOID, TC_TISSUE_LIVER, TC_TISSUE_MESH } tc_tissue_shape;

typedef struct tc_tissue_def {
    const char *name; ///< May be NULL.
    tc_tissue_shape shape;
    tc_vec size;      ///< Of the bounding box, for any shape but a mesh.
    const char *mesh; ///< A file, or NULL to use `surface`.
    tc_surface surface;
    const char *units; ///< Of a mesh: "m", "cm", "mm", "um" or "in".
    tc_vec at;         ///< The centre of the bounding box.
    tc_rotation rotation;
    int resolution; ///< Voxels along the longest axis,
    double voxel;   ///< unless this side of a voxel is not 0.
    tc_vec velocity;
    tc_material material;
    int32_t colour;         ///< As a layer's.
    const tc_layer *layers; ///< Outermost first.
    int layer_count;
    tc_vec facing; ///< Layers lie under the part of the surface that looks this way, or with zero, all of it.
    const tc_inclusion *inclusions;
    int inclusion_count;
    tc_tissue_contact contact;
    /// A file for its voxels, whose name ends in ".blueprint", or NULL. It is baked if it is not there, and otherwise
    /// read, or refused if the shape or the size of the voxels has changed. It has no effect on the results.
    const char *blueprint;
} tc_tissue_def;

typedef struct tc_tissue_stats {
    double mass, volume; ///< At rest.
    double voxel;
    int32_t voxels, nodes, pieces;
    double max_speed;
    bool asleep;
    tc_vec min, max; ///< Around its surface as it is now.
    int64_t clamps;  ///< How often a value has been held to the limit of its number format.
    int32_t copies;  ///< How many of its voxels are copies that cuts have added.
    int32_t broken_edges;
} tc_tissue_stats;

typedef struct tc_tissue_piece {
    double mass;
    tc_vec centre, velocity; ///< Of its centre of mass.
    int32_t id;              ///< From 1, and never reused. When a piece parts, the heaviest part keeps it.
    int32_t parent;          ///< The id of the piece that it was cut from, or 0.
} tc_tissue_piece;

tc_tissue_def tc_default_tissue_def(void);
tc_status tc_tissue_create(tc_world *world, const tc_tissue_def *def, tc_tissue *tissue, tc_error *error);
tc_status tc_tissue_get_material(const tc_world *world, tc_tissue tissue, tc_material *material, tc_error *error);
/// From the next step.
tc_status tc_tissue_set_material(tc_world *world, tc_tissue tissue, const tc_material *material, tc_error *error);
/// Makes it again, uncut and at rest where it was first made. `resolution` and `voxel` are as in its definition; with
/// both 0, its voxels stay the same size. Pins take their regions again, forceps let go, and points keep their places.
tc_status tc_tissue_rebuild(tc_world *world, tc_tissue tissue, int resolution, double voxel, tc_error *error);
tc_status tc_tissue_wake(tc_world *world, tc_tissue tissue, tc_error *error);
tc_status tc_tissue_get_stats(const tc_world *world, tc_tissue tissue, tc_tissue_stats *stats, tc_error *error);
/// Writes up to `capacity` pieces, heaviest first, and sets `count` to how many there are.
tc_status tc_tissue_get_pieces(const tc_world *world, tc_tissue tissue, tc_tissue_piece *pieces, int capacity,
                               int *count, tc_error *error);

/// The material that is now at `position`, which must be within a voxel of the tissue. It keeps to its side of a cut.
tc_status tc_point_create(tc_world *world, tc_tissue tissue, tc_vec position, tc_point *result, tc_error *error);
tc_status tc_point_get_position(const tc_world *world, tc_point point, tc_vec *position, tc_error *error);
/// The id of the piece that it is in.
tc_status tc_point_get_piece(const tc_world *world, tc_point point, int32_t *piece, tc_error *error);
/// @}

/// @name Tools. They all move and report a wrench in the same way.
/// @{
typedef struct tc_collider_def {
    double stickiness;       ///< In pascals: how hard it can pull on tissue that it has touched,
    double release_distance; ///< until that is this far away. 0 is 1 mm.
    double mass;             ///< Makes a probe a free rigid body.
    double force;            ///< With which each of a grasper's jaws presses.
    tc_filter filter;
    bool points_only; ///< It touches only the tissue's surface points, so a thin one can slip between them.
    bool one_way;     ///< A free body pushes tissue, but is not pushed back.
    bool disabled;    ///< It touches nothing.
} tc_collider_def;

typedef struct tc_probe_def {
    const char *name;
    tc_shape shape;
    double friction;
    tc_collider_def collider;
} tc_probe_def;

typedef struct tc_forceps_def {
    const char *name;
    tc_vec at;
    tc_rotation rotation;
    double radius;
} tc_forceps_def;

typedef struct tc_move_def {
    bool has_to, has_rotation, has_about;
    tc_vec to, by;        ///< Where it ends if `has_to`; otherwise how far it goes.
    tc_rotation rotation; ///< How it ends up if `has_rotation`; otherwise
    tc_turn turn;         ///< how it turns, about world axes.
    tc_vec about;         ///< The point that it turns about if `has_about`; otherwise its own origin.
    double time;          ///< One step by default.
    bool ease;            ///< Starts and stops gently, in place of a constant speed.
    bool wait;            ///< Steps until the move is over. True by default.
} tc_move_def;

/// What tissue and free bodies exert on a tool, averaged over the last step.
typedef struct tc_wrench {
    tc_vec force;
    tc_vec torque; ///< About the tool's origin. A pin's is the centre of its nodes.
    tc_vec centre; ///< Of contact.
} tc_wrench;

tc_shape tc_default_shape(void);
tc_probe_def tc_default_probe_def(void);
tc_forceps_def tc_default_forceps_def(void);
tc_move_def tc_default_move_def(void);

/// Holds the tissue's nodes in a region. A node belongs to its first pin. `name` may be NULL.
tc_status tc_pin_shape(tc_world *world, tc_tissue tissue, const tc_shape *region, const char *name, tc_tool *pin,
                       tc_error *error);
tc_status tc_pin_box(tc_world *world, tc_tissue tissue, tc_vec min, tc_vec max, const char *name, tc_tool *pin,
                     tc_error *error);
tc_status tc_probe_create(tc_world *world, const tc_probe_def *def, tc_tool *probe, tc_error *error);
tc_status tc_forceps_create(tc_world *world, const tc_forceps_def *def, tc_tool *forceps, tc_error *error);
/// Forceps take hold of the tissue within their radius, on their own side of any cut. Scissors and graspers start
/// to shut in the next step.
tc_status tc_tool_close(tc_world *world, tc_tool tool, tc_error *error);
/// Forceps or a pin let go. Scissors and graspers open in the next step.
tc_status tc_tool_open(tc_world *world, tc_tool tool, tc_error *error);
/// Replaces any move that the tool has not finished. A free body is carried, and then let go at that speed.
tc_status tc_tool_move(tc_world *world, tc_tool tool, const tc_move_def *move, tc_error *error);
/// Either output may be NULL.
tc_status tc_tool_get_pose(const tc_world *world, tc_tool tool, tc_vec *position, tc_rotation *rotation,
                           tc_error *error);
tc_status tc_tool_get_wrench(const tc_world *world, tc_tool tool, tc_wrench *wrench, tc_error *error);
/// @}

/// @name Cutting
/// @{
typedef struct tc_scalpel_def {
    const char *name;
    tc_vec edge[2]; ///< Its tip and its heel, in the tool's frame.
    tc_vec at;
    tc_rotation rotation;
    bool cutting; ///< True by default.
} tc_scalpel_def;

/// `at` is the pivot. The jaws point along +x and close along y. They start open.
typedef struct tc_scissors_def {
    const char *name;
    tc_vec at;
    tc_rotation rotation;
    double length;
    double opening; ///< In degrees.
} tc_scissors_def;

/// It ends when the blade leaves the tissue, cutting stops or the world is finished. It is measured at rest.
typedef struct tc_cut_stroke {
    tc_tissue tissue;
    tc_tool tool;
    int64_t first_step, last_step;
    double length, depth;
    double area;               ///< Of one wall.
    tc_vec start, end, centre; ///< Where that material was when the tissue was made.
} tc_cut_stroke;

tc_scalpel_def tc_default_scalpel_def(void);
tc_scissors_def tc_default_scissors_def(void);
tc_status tc_scalpel_create(tc_world *world, const tc_scalpel_def *def, tc_tool *scalpel, tc_error *error);
tc_status tc_scissors_create(tc_world *world, const tc_scissors_def *def, tc_tool *scissors, tc_error *error);
tc_status tc_tool_set_cutting(tc_world *world, tc_tool tool, bool cutting, tc_error *error);
bool tc_is_scissors(const tc_world *world, tc_tool tool);
/// Works the jaws to a `closure` from 0, wide open, to 1, shut. With `wait`, it steps until they are there.
tc_status tc_scissors_move(tc_world *world, tc_tool scissors, double closure, double time, bool wait, tc_error *error);
/// The strokes that have ended, from 0. Returns false past the last.
bool tc_get_stroke(const tc_world *world, int index, tc_cut_stroke *stroke);
/// The area that a stroke cut in one region: 0 is the tissue's own, and then come its layers and its inclusions.
/// Returns false past the last.
bool tc_get_stroke_region(const tc_world *world, int index, int region, const char **name, double *area);
/// @}

/// @name Events. All of these are recorded.
/// @{
typedef enum tc_event_type {
    TC_ON_SEVERED,
    TC_ON_PIECES,
    TC_ON_STROKE,
    TC_ON_SLEEP,
    TC_ON_WAKE,
    TC_ON_CONTACT_BEGAN,
    TC_ON_CONTACT_ENDED,
    TC_ON_RELEASED,
    TC_ON_FABRIC_SLEEP,
    TC_ON_FABRIC_WAKE,
    TC_ON_FABRIC_CUT,
    TC_ON_TELEPORTED,
    TC_ON_GRASPED,
    TC_ON_LET_GO,
    TC_ON_SLIPPED,
    TC_ON_PUNCTURED,
    TC_ON_CAME_OUT
} tc_event_type;

/// A tool against tissue, tissue against other tissue, or a free body and another tool.
typedef struct tc_contact {
    tc_tissue tissue, other_tissue;
    tc_tool tool, other_tool;
    tc_vec force; ///< On `tool`, or else on `other_tissue`, over the last step in which they touched.
    tc_vec centre;
    double peak; ///< The greatest such force so far.
    int64_t first_step;
} tc_contact;

/// Of forceps, a pin, a grasper, a stitch or an attachment.
typedef struct tc_letting_go {
    const char *cause; ///< "opened", "slipped", "broke", "tore", "cut", "removed" or "lost".
    tc_tool tool;
    tc_stitch stitch;
    tc_attachment attachment;
    tc_vec force; ///< The last that it bore.
} tc_letting_go;

/// What happened to a strand, a sheet or a needle. The event's tissue is that which a needle went into or came out of.
typedef struct tc_fabric_event {
    tc_fabric_id fabric;
    tc_tool tool;     ///< That cut it, grasped it or let it go.
    int32_t particle; ///< From 1, or 0 for none.
    tc_vec position;
    double force; ///< At which it punctured or slipped.
} tc_fabric_event;

typedef struct tc_event {
    tc_event_type type;
    int64_t step;
    tc_tissue tissue;
    int32_t piece, parent; ///< TC_ON_SEVERED: the ids of the new piece and of the one that it was cut from,
    double mass;           ///< and its mass.
    int32_t count;         ///< TC_ON_PIECES: how many the tissue now has.
    int stroke;            ///< TC_ON_STROKE: its index.
    tc_contact contact;    ///< TC_ON_CONTACT_BEGAN and TC_ON_CONTACT_ENDED.
    tc_letting_go release; ///< TC_ON_RELEASED.
    tc_fabric_event news;  ///< TC_ON_FABRIC_SLEEP and those after it.
} tc_event;

/// It may use the world. Returning false stops the call with TC_STOPPED.
typedef bool tc_event_callback(void *context, const tc_event *event);

/// NULL past the last type.
const char *tc_event_name(tc_event_type type);
/// The listener is called after each step, and after a call that ends a stroke, lets go or rebuilds a tissue.
/// It may be NULL.
void tc_world_listen(tc_world *world, tc_event_callback *listener, void *context);
/// @}

/// @name Replay
/// @{
typedef struct tc_replay_def {
    const char *backend;
    int threads;
    tc_progress_callback *on_step;
    void *context;
    int64_t from;  ///< Starts at the last checkpoint that is no later than this step.
    bool parallel; ///< Gives each thread whole spans between checkpoints, and not a share of each step.
} tc_replay_def;

typedef struct tc_replay_result {
    int64_t steps; ///< The step that it reached.
    uint64_t hash;
    const char *backend;
    bool identical;
    bool finished; ///< Whether the recording has its end marker.
    bool aborted;  ///< Whether its run was ended by an error.
    int recorded_physics, physics;
    struct {
        int64_t step;
        const char *what; ///< "position_hash", "state_hash", "poses" or "wrenches".
        char recorded[17], replayed[17];
        bool altered; ///< That step's rows do not match their hash chain, so the file changed after it was written.
        char alteration[128]; ///< Then, which kind of row it was.
    } first_divergence;
    int64_t from; ///< The step that it started from.
    int64_t steps_in_parallel;
    bool imported; ///< It is imported motion, so nothing was simulated, and only its hash chain was checked.
} tc_replay_result;

tc_replay_def tc_default_replay_def(void);
/// Simulates a recording again, up to the first step that differs. A divergence is a result, not a failure.
tc_status tc_replay(const char *path, const tc_replay_def *def, tc_replay_result *result, tc_error *error);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#include "trocar_commands.h"
#include "trocar_contact.h"
#include "trocar_diff.h"
#include "trocar_exports.h"
#include "trocar_haptics.h"
#include "trocar_motion.h"
#include "trocar_mounts.h"
#include "trocar_pictures.h"
#include "trocar_strands.h"
#include "trocar_tasks.h"

#endif
