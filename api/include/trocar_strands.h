/// Fabrics, which are strands, sheets, needles and moving meshes, and the frames and flows that act on them.
///
/// Particles and segments count from 1. A negative particle counts back from the last that the fabric was made with.
#ifndef TROCAR_STRANDS_H
#define TROCAR_STRANDS_H

#include "trocar.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/// @name Traits and settings. They have the same keys and forms here, in Lua and in presets.
/// @{
typedef enum tc_property_type {
    TC_PROPERTY_NUMBER,
    TC_PROPERTY_SWITCH, ///< `number` is 0 or 1. With 0, it also switches a limit off.
    TC_PROPERTY_LIST,   ///< A vector, some layers, or a curve's values spread evenly from root to tip.
    TC_PROPERTY_PAIRS,  ///< A curve: `list` has `count` pairs of a depth, from 0 to 1, and a value.
    TC_PROPERTY_TEXT,
    TC_PROPERTY_TOOL
} tc_property_type;

typedef struct tc_property {
    const char *key;
    double number;
    tc_property_type type;
    int count;
    const double *list;
    const char *text;
    tc_tool tool;
} tc_property;

/// The properties win over the preset. What neither has stays as it is.
typedef struct tc_style {
    const char *preset; ///< A built-in one, the path of a JSON file, which has a dot or a slash in it, or NULL.
    const tc_property *properties;
    int property_count;
} tc_style;

/// The traits and then the settings, from 0. NULL past the last.
const char *tc_property_key(int index);
bool tc_is_trait(const char *key);
/// The built-in presets, from 0. NULL past the last.
const char *tc_fabric_preset_name(int index);
/// @}

/// @name Making fabrics
/// @{
/// A tool, a material point, or with both zeroed, nothing.
typedef struct tc_target {
    tc_tool tool;
    tc_point point;
} tc_target;

typedef enum tc_pin_choice {
    TC_PIN_NOTHING,
    TC_PIN_ROOT, ///< The first particle of each chain, or a needle's steel.
    TC_PIN_TIP,
    TC_PIN_ENDS,
    TC_PIN_ALL,
    TC_PIN_CORNERS, ///< The ends of the first and the last chain.
    TC_PIN_EDGES,   ///< A sheet's border.
    TC_PIN_LIST,
    TC_PIN_REGION
} tc_pin_choice;

/// Pinned particles follow the pose.
typedef struct tc_pins {
    tc_pin_choice choice;
    const int32_t *particles;
    int count;
    tc_vec min, max;
} tc_pins;

/// What every fabric has. Zeroed, it is the defaults.
typedef struct tc_fabric_def {
    const char *name;
    tc_target root; ///< The pose moves with it. It holds the first particle of each chain, or a needle's steel.
    tc_pins pins;
    tc_style style;
} tc_fabric_def;

/// Root first.
typedef struct tc_polyline {
    const tc_vec *points;
    int count;
} tc_polyline;

/// Zeroed, it keeps the points. Either field spreads particles evenly along them instead.
typedef struct tc_sampling {
    int particles;
    double spacing;
} tc_sampling;

typedef struct tc_strand_def {
    tc_fabric_def fabric;
    tc_polyline line;
    tc_sampling sampling;
} tc_strand_def;

/// It is placed as a probe's mesh is, unless it is a `surface` that keeps its origin and has no `units`: then its
/// vertices are in metres, and each is the particle of the same number.
typedef struct tc_fabric_mesh {
    const char *path; ///< Or NULL to use `surface`.
    tc_surface surface;
    const char *units;
    bool keep_origin;
} tc_fabric_mesh;

typedef enum tc_sheet_source { TC_SHEET_GRID, TC_SHEET_LINES, TC_SHEET_STRANDS, TC_SHEET_MESH } tc_sheet_source;

typedef struct tc_sheet_def {
    tc_fabric_def fabric;
    tc_sheet_source source;
    double size[2];   ///< Of a grid, along x and z. Its chains run along +z, and it faces +y.
    int particles[2]; ///< Likewise.
    const tc_polyline *lines;
    const tc_fabric_id *strands; ///< They are removed, and the sheet takes their poses, root, holders and traits.
    int chain_count;             ///< Of `lines` or `strands`.
    tc_sampling sampling;        ///< Of each line.
    bool tube;                   ///< Joins the last chain to the first.
    tc_fabric_mesh mesh;
    tc_vec at; ///< The centre of a grid, or of a mesh's bounding box.
    tc_rotation rotation;
} tc_sheet_def;

/// It follows its pose exactly, and only other fabrics feel it.
typedef struct tc_moving_mesh_def {
    tc_fabric_def fabric;
    tc_fabric_mesh mesh;
    tc_vec at;
    tc_rotation rotation;
} tc_moving_mesh_def;

/// Its arc is in its own x-y plane, about `at`. The tip is at -x and points along -y, and the steel runs back from
/// there through +y, so a positive turn about its own z advances the tip.
typedef struct tc_needle_def {
    tc_fabric_def fabric; ///< Its traits are the thread's. The preset is "suture" by default.
    double radius, arc;   ///< Of the arc, which is in degrees.
    double wire;          ///< The radius of the steel.
    tc_vec at;
    tc_rotation rotation;
    double thread_length;    ///< Straight on from the swage, or 0 for no thread,
    tc_polyline thread_line; ///< unless it runs from there through these points.
    double thread_spacing;
} tc_needle_def;

tc_strand_def tc_default_strand_def(void);
tc_sheet_def tc_default_sheet_def(void);
tc_moving_mesh_def tc_default_moving_mesh_def(void);
tc_needle_def tc_default_needle_def(void);
tc_status tc_strand_create(tc_world *world, const tc_strand_def *def, tc_fabric_id *strand, tc_error *error);
tc_status tc_sheet_create(tc_world *world, const tc_sheet_def *def, tc_fabric_id *sheet, tc_error *error);
tc_status tc_moving_mesh_create(tc_world *world, const tc_moving_mesh_def *def, tc_fabric_id *mesh, tc_error *error);
tc_status tc_needle_create(tc_world *world, const tc_needle_def *def, tc_fabric_id *needle, tc_error *error);
/// A tool that is only a pose, for roots, anchors and flows to ride on. `name` may be NULL.
tc_status tc_frame_create(tc_world *world, tc_vec at, tc_rotation rotation, const char *name, tc_tool *frame,
                          tc_error *error);
/// @}

/// @name Changing fabrics, from the next step
/// @{
typedef struct tc_pose_def {
    /// One for each particle that it was made with, as if its root had not moved since it was rooted.
    tc_polyline points;
    double time; ///< The rest are as a move's.
    bool ease, wait;
} tc_pose_def;

tc_status tc_fabric_set_style(tc_world *world, tc_fabric_id fabric, const tc_style *style, tc_error *error);
/// Gives one particle traits of its own, which later curves leave alone.
tc_status tc_particle_set_traits(tc_world *world, tc_fabric_id fabric, int32_t particle, const tc_property *traits,
                                 int count, tc_error *error);
/// Holds it where it is now.
tc_status tc_particle_pin(tc_world *world, tc_fabric_id fabric, int32_t particle, tc_error *error);
/// A tool holds it where it now is on that tool. A material point draws it in, and then each pulls the other.
tc_status tc_particle_attach(tc_world *world, tc_fabric_id fabric, int32_t particle, tc_target target, tc_error *error);
tc_status tc_particle_release(tc_world *world, tc_fabric_id fabric, int32_t particle, tc_error *error);
/// From now on the pose moves with the target, and so do the particles that follow the pose.
tc_status tc_fabric_set_root(tc_world *world, tc_fabric_id fabric, tc_target target, tc_error *error);
/// Takes the pose there in straight lines. It replaces any such change that is not finished.
tc_status tc_fabric_pose(tc_world *world, tc_fabric_id fabric, const tc_pose_def *def, tc_error *error);
/// Stops it, and unless it keeps its shape, puts it back in its pose.
tc_status tc_fabric_reset(tc_world *world, tc_fabric_id fabric, bool keep_shape, tc_error *error);
tc_status tc_fabric_pause(tc_world *world, tc_fabric_id fabric, bool paused, tc_error *error);
tc_status tc_fabric_remove(tc_world *world, tc_fabric_id fabric, tc_error *error);
/// @}

/// @name Reading fabrics
/// @{
typedef struct tc_fabric_stats {
    const char *name, *kind;
    int32_t particles, segments, triangles, pieces;
    double mass, max_speed;
    double length, rest_length; ///< Of all its segments.
    double max_tension;
    bool asleep, paused;
    int64_t contacts, crossings; ///< In the last substep. A crossing is a link that passes through a triangle.
    tc_vec min, max;
} tc_fabric_stats;

tc_status tc_fabric_get_stats(const tc_world *world, tc_fabric_id fabric, tc_fabric_stats *stats, tc_error *error);
/// Either output may be NULL.
tc_status tc_particle_get_state(const tc_world *world, tc_fabric_id fabric, int32_t particle, tc_vec *position,
                                tc_vec *velocity, tc_error *error);
/// Writes up to `capacity` positions, and sets `count` to how many there are.
tc_status tc_fabric_get_positions(const tc_world *world, tc_fabric_id fabric, tc_vec *positions, int capacity,
                                  int *count, tc_error *error);
tc_status tc_fabric_find_nearest(const tc_world *world, tc_fabric_id fabric, tc_vec position, int32_t *particle,
                                 tc_error *error);
/// Over the last step. A negative segment counts back from the last.
tc_status tc_segment_get_tension(const tc_world *world, tc_fabric_id fabric, int32_t segment, double *tension,
                                 tc_error *error);
/// As tc_fabric_get_positions, for how each segment has turned in the world since it was made. Each takes its twist
/// from the one before it, and the first of a chain from the root.
tc_status tc_fabric_get_rotations(const tc_world *world, tc_fabric_id fabric, tc_rotation *rotations, int capacity,
                                  int *count, tc_error *error);
/// Writes its curves and settings, but for its anchor and whether it is paused.
tc_status tc_fabric_write_preset(const tc_world *world, tc_fabric_id fabric, const char *path, tc_error *error);
/// Likewise, to `name`.json beside the recording.
tc_status tc_fabric_save_preset(const tc_world *world, tc_fabric_id fabric, const char *name, tc_error *error);
/// @}

/// @name Needles
/// @{
typedef struct tc_needle_info {
    tc_vec tip, swage, centre;
    tc_vec axis;       ///< A positive turn about it, through the centre, advances the tip.
    tc_vec grip_point; ///< A third of the way from the swage.
    int32_t steel;     ///< How many of its particles are. The rest are thread.
    int32_t bites, eyelets;
    bool is_inside;   ///< Its tip is in tissue.
    double tip_force; ///< Against the surface, over the last step.
} tc_needle_info;

/// A place in a needle's track, through which its thread slides.
typedef struct tc_track_eyelet {
    tc_tissue tissue;
    tc_vec position;
    tc_vec force; ///< On the tissue, over the last step.
    int32_t bite; ///< From 1.
    bool locked;
} tc_track_eyelet;

tc_status tc_needle_get_info(const tc_world *world, tc_fabric_id needle, tc_needle_info *info, tc_error *error);
/// As tc_fabric_get_positions, in the order in which the needle made them.
tc_status tc_needle_get_track(const tc_world *world, tc_fabric_id needle, tc_track_eyelet *eyelets, int capacity,
                              int *count, tc_error *error);
/// Locks the thread where it last came out of tissue, or undoes every lock.
tc_status tc_needle_lock(tc_world *world, tc_fabric_id needle, bool locked, tc_error *error);
/// @}

/// @name Flows: moving fluid, which drags on fabrics
/// @{
typedef struct tc_flow_id {
    int32_t id;
} tc_flow_id;

typedef enum tc_flow_zone { TC_ZONE_EVERYWHERE, TC_ZONE_SPHERE, TC_ZONE_BOX, TC_ZONE_RADIAL } tc_flow_zone;

/// It runs along its own +x. A radial one runs outward, or with a negative speed inward, ever slower to its radius.
typedef struct tc_flow_def {
    tc_flow_zone zone;
    double radius;
    tc_vec size;
    tc_tool on; ///< `at` and `rotation` are in this tool's frame, or if it is zeroed, in the world's.
    tc_vec at;
    tc_rotation rotation;
    double speed, density;
    double turbulence; ///< As a share of the speed,
    double frequency;  ///< in hertz,
    double noise;      ///< and how much of it is noise and not a wave.
    int64_t seed;      ///< -1 for one that follows from the world's seed and the flow's number.
    bool disabled;
} tc_flow_def;

tc_flow_def tc_default_flow_def(void);
/// The least rotation that takes one direction to another. A direction of no length gives one that every call refuses.
tc_rotation tc_rotation_between(tc_vec from, tc_vec to);
tc_status tc_flow_create(tc_world *world, const tc_flow_def *def, tc_flow_id *flow, tc_error *error);
tc_status tc_flow_get(const tc_world *world, tc_flow_id flow, tc_flow_def *def, tc_error *error);
tc_status tc_flow_set(tc_world *world, tc_flow_id flow, const tc_flow_def *def, tc_error *error);
/// @}

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
