#include "api/commands/reading.h"

#include <math.h>
#include <string.h>

#include "api/commands/fields.h"
#include "engine/fabrics/fabric.h"
#include "formats/names.h"

// The range is checked after rounding, so that the fewest digits of a bound are within it.
static tc_status quantise(const char *key, double value, int64_t least, int64_t most, int bits, int64_t *result,
                          tc_error *error) {
    const double scaled = round(ldexp(value, bits));
    if (isnan(value)) return TC_REFUSE(error, "%s is NaN (not a number)", key);
    if (scaled < (double)least || scaled > (double)most)
        return TC_REFUSE(error, "%s must be from %.10g to %.10g, not %.10g", key, tc_shortest_real(least, bits),
                         tc_shortest_real(most, bits), value);
    if (bits == 0 && scaled != value) return TC_REFUSE(error, "%s must be a whole number, not %.10g", key, value);
    *result = (int64_t)scaled;
    return TC_OK;
}

static tc_status read_choice(const tc_field_info *field, const char *const *choices, const char *word, int64_t *value,
                             tc_error *error) {
    for (*value = 0; *value <= field->most; ++*value)
        if (strcmp(choices[*value], word) == 0) return TC_OK;
    return TC_REFUSE(error, "there is no %s '%.60s': did you mean '%s'?", field->name, word,
                     tc_nearest_name(word, choices, (int)field->most + 1, NULL));
}

static tc_status read_name(const tc_world *world, tc_thing_kind thing, const char *name, int64_t *value,
                           tc_error *error) {
    const tc_sim *sim = world->sim;
    const int32_t id = thing == TC_THING_TISSUE ? tc_tissue_named(world, name).id
                       : thing == TC_THING_TOOL ? tc_tool_named(world, name).id
                                                : tc_fabric_named(world, name).id;
    *value = id - 1;
    if (id != 0) return TC_OK;
    const char *nearest = NULL;
    for (int32_t i = 0; thing == TC_THING_TISSUE && i < sim->body_count; i++)
        nearest = tc_nearer_name(name, sim->bodies[i]->name, nearest);
    for (int32_t i = 0; thing == TC_THING_TOOL && i < sim->tool_count; i++)
        if (!sim->tools[i].is_removed) nearest = tc_nearer_name(name, sim->tools[i].name, nearest);
    for (int32_t i = 0; thing == TC_THING_FABRIC && i < sim->fabric_count; i++)
        if (!sim->fabrics[i]->is_removed) nearest = tc_nearer_name(name, sim->fabrics[i]->name, nearest);
    if (!nearest) return TC_REFUSE(error, "there is no %s '%.63s'", tc_thing_names[thing], name);
    return TC_REFUSE(error, "there is no %s '%.63s': did you mean '%s'?", tc_thing_names[thing], name, nearest);
}

// One that is of unit length already is left alone, since normalising it again could change its last bits.
static tc_status read_rotation(const char *key, const double parts[4], int64_t values[4], tc_error *error) {
    double square = 0, peak = 0;
    for (int i = 0; i < 4; i++) {
        square += parts[i] * parts[i];
        peak = fmax(peak, fabs(parts[i]));
    }
    tc_quaternion rotation;
    if (fabs(square - 1) < 1e-5 && peak <= 1)
        for (int i = 0; i < 4; i++) rotation.e[i] = llround(ldexp(parts[i], TC_UNIT_BITS));
    else
        TC_TRY(tc_quantise_rotation(key, (tc_rotation){parts[0], parts[1], parts[2], parts[3]}, &rotation, error));
    memcpy(values, rotation.e, sizeof rotation.e);
    return TC_OK;
}

static tc_status read_numbers(const tc_command *command, const tc_field_info *field, tc_spelling spelling,
                              const tc_command_field *given, int64_t *values, tc_error *error) {
    const bool is_curve = spelling.form == TC_SPELT_AS_CURVE;
    if (given->word || !given->numbers || (given->count != field->count && !(is_curve && given->count == 1)))
        return TC_REFUSE(error, "%s must be %s%d number%s", field->name, is_curve ? "1 or " : "", field->count,
                         field->count == 1 ? "" : "s");
    if (spelling.form == TC_SPELT_AS_ROTATION) return read_rotation(field->name, given->numbers, values, error);
    const int64_t offset = spelling.form == TC_SPELT_AS_COLOUR ? tc_colour_offset(field) : 0;
    // None is said by leaving the field out.
    int64_t least = field->least == -1 ? 0 : field->least, most = field->most - offset;
    if (is_curve) {
        least = tc_trait_kinds[command->set_trait.trait].least;
        most = tc_trait_kinds[command->set_trait.trait].most;
    }
    for (int i = 0; i < field->count; i++) {
        TC_TRY(quantise(field->name, given->numbers[i % given->count], least, most, spelling.bits, &values[i], error));
        values[i] += offset;
    }
    return TC_OK;
}

static tc_status read_field(const tc_world *world, const tc_command *command, const tc_field_info *field,
                            const tc_command_field *given, int64_t *values, tc_error *error) {
    const tc_spelling spelling = tc_spelling_of(command, field);
    const bool is_thing = spelling.form == TC_SPELT_AS_THING;
    if (!given) {
        for (int i = 0; i < field->count; i++) values[i] = tc_unsaid_value(field, i);
        if (is_thing && spelling.thing == TC_THING_FLOW)
            values[0] = world->sim->flow_count;
        else if (field->least > 0 || (is_thing && field->least == 0))
            return TC_REFUSE(error, "%s needs %s", tc_command_kinds[command->kind].name, field->name);
        return TC_OK;
    }
    if (given->word && spelling.form == TC_SPELT_AS_CHOICE)
        return read_choice(field, spelling.choices, given->word, values, error);
    if (given->word && is_thing && spelling.thing <= TC_THING_FABRIC)
        return read_name(world, spelling.thing, given->word, values, error);
    return read_numbers(command, field, spelling, given, values, error);
}

static const tc_command_field *find_given(const tc_command_def *def, const char *key) {
    for (int i = 0; i < def->field_count; i++)
        if (strcmp(def->fields[i].key, key) == 0) return &def->fields[i];
    return NULL;
}

static tc_status check_key(const tc_command_info *kind, const char *key, tc_error *error) {
    if (!key) return TC_REFUSE(error, "a field needs a key");
    for (int i = 0; i < kind->field_count; i++)
        if (strcmp(kind->fields[i].name, key) == 0) return TC_OK;
    const char *nearest = NULL;
    for (int i = 0; i < kind->field_count; i++) nearest = tc_nearer_name(key, kind->fields[i].name, nearest);
    return TC_REFUSE(error, "unknown key '%.60s': did you mean '%s'?", key, nearest);
}

// The engine checks the triangles, and that the vertices suit the command.
static tc_status read_mesh(const tc_surface *surface, tc_mesh *mesh, tc_error *error) {
    if (surface->vertex_count < 1 || !surface->vertices) return TC_REFUSE(error, "a mesh needs vertices");
    if (surface->triangle_count < 0 || (surface->triangle_count > 0 && !surface->triangles))
        return TC_REFUSE(error, "the mesh's triangles are missing");
    TC_TRY(tc_mesh_allocate(mesh, surface->vertex_count, surface->triangle_count, error));
    const int64_t edge = TC_WORLD_EDGE >> (TC_LENGTH_BITS - TC_MESH_BITS);
    for (int64_t i = 0; i < 3 * (int64_t)mesh->vertex_count; i++) {
        int64_t value;
        TC_TRY(quantise("each part of a vertex", surface->vertices[i], -edge, edge, TC_MESH_BITS, &value, error));
        mesh->vertices[i / 3][i % 3] = (int32_t)value;
    }
    if (mesh->triangle_count > 0)
        memcpy(mesh->triangles, surface->triangles, (size_t)mesh->triangle_count * sizeof *mesh->triangles);
    return TC_OK;
}

tc_status tc_read_command(const tc_world *world, const tc_command_def *def, tc_command *command, tc_mesh *mesh,
                          tc_error *error) {
    memset(command, 0, sizeof *command);
    *mesh = (tc_mesh){0};
    TC_TRY(tc_find_command_kind(def->kind, &command->kind, error));
    const tc_command_info *kind = &tc_command_kinds[command->kind];
    if (command->kind == TC_COMMAND_snapshot || command->kind == TC_COMMAND_restore ||
        command->kind == TC_COMMAND_discard)
        return TC_REFUSE(error, "%s has a call of its own: use that", kind->name);
    if (def->field_count > 0 && !def->fields) return TC_REFUSE(error, "the fields are missing");
    for (int i = 0; i < def->field_count; i++) {
        TC_TRY(check_key(kind, def->fields[i].key, error));
        if (find_given(def, def->fields[i].key) != &def->fields[i])
            return TC_REFUSE(error, "%s is given twice", def->fields[i].key);
    }
    if (def->name && !tc_takes_name(command->kind)) return TC_REFUSE(error, "%s takes no name", kind->name);
    if (def->name) TC_TRY(tc_check_name("name", def->name, error));
    command->name = def->name;
    for (const tc_field_info *field = kind->fields; field < kind->fields + kind->field_count; field++) {
        int64_t values[TC_CURVE_SAMPLES] = {0};
        TC_TRY(read_field(world, command, field, find_given(def, field->name), values, error));
        for (int i = 0; i < field->count; i++) tc_command_set_value(command, field, i, values[i]);
    }
    if (!def->mesh) return TC_OK;
    command->mesh = mesh;
    return read_mesh(def->mesh, mesh, error);
}
