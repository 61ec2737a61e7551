#include "api/quantities.h"

#include <string.h>

#include "engine/fabrics/fabric.h"

// The first that suits is taken.
static const tc_quantity quantities[] = {
    {"fabric", "velocity", "m/s", TC_FABRIC_SPEED_BITS},
    {"body add_tissue", "velocity", "m/s", TC_VELOCITY_BITS},
    {NULL, "position size voxel radius half_size thickness margin tip heel reach gape opening length taper", "m",
     TC_LENGTH_BITS},
    {NULL, "rotation poisson facing", "", TC_UNIT_BITS},
    {NULL, "gravity", "m/s^2", TC_GRAVITY_BITS},
    {NULL, "young stickiness", "Pa", TC_PARAMETER_BITS},
    {NULL, "density", "kg/m^3", TC_PARAMETER_BITS},
    {NULL, "toughness", "J/m^2", TC_PARAMETER_BITS},
    {NULL, "stiffening mass_scale friction closure", "", TC_PARAMETER_BITS},
    {NULL, "prestrain yield cap", "", TC_PRESTRETCH_BITS},
    {"body add_tissue set_material set_yielding", "damping creep recovery", "1/s", TC_PARAMETER_BITS},
    {"world configure", "drag", "1/s", TC_PARAMETER_BITS},
    {"tool add_probe add_grasper set_collider", "mass", "kg", TC_KILOGRAM_BITS},
    {"tool add_probe add_grasper set_collider", "force", "N", TC_NEWTON_BITS},
    {NULL, "strength tension puncture_force", "N", TC_NEWTON_BITS},
    {NULL, "release_distance pause_distance pause_point teleport_distance", "m", TC_LENGTH_BITS},
    {"add_probe reshape", "corner", "m", TC_LENGTH_BITS},
    {"set_push_out add_stitch set_stitch", "speed", "m/s", TC_LENGTH_BITS},
    {"add_attachment", "compliance", "m/N", TC_COMPLIANCE_BITS},
    {NULL, "from_place from_anchor to_place to_anchor point_place point_anchor", "voxels", TC_LATTICE_BITS},
    {"set_fabric", "normal", "", TC_UNIT_BITS},
    {"set_fabric", "settling_time smoothing", "s", TC_PARAMETER_BITS},
    {"set_fabric set_flow", "speed world_speed_limit local_speed_limit", "m/s", TC_PARAMETER_BITS},
    {"set_fabric", "world_turn_limit local_turn_limit", "degrees/s", TC_PARAMETER_BITS},
    {"set_fabric", "teleport_angle", "degrees", TC_PARAMETER_BITS},
    {"set_fabric", "track_grip", "N/m", TC_PARAMETER_BITS},
    {"set_fabric set_flow", "time_scale turbulence noise", "", TC_PARAMETER_BITS},
    {"set_flow", "frequency", "Hz", TC_PARAMETER_BITS},
    {NULL, "rate substeps most layer passes resolution rigid particle seed from_copy to_copy point_copy", "", 0},
};

static bool has_word(const char *list, const char *word) {
    const size_t length = word ? strlen(word) : 0;
    for (const char *at = list; length > 0 && (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) return true;
    return false;
}

const tc_quantity *tc_find_quantity(const char *owner, const char *command, const char *field) {
    for (const tc_quantity *known = quantities; known < quantities + TC_COUNT_OF(quantities); known++)
        if (has_word(known->fields, field) &&
            (!known->owners || has_word(known->owners, owner) || has_word(known->owners, command)))
            return known;
    return NULL;
}
