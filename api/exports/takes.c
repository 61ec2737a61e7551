#include "api/exports/takes.h"

#include <inttypes.h>
#include <string.h>

#include "engine/hash.h"

// Rounding stirs a tool's shape as it moves, which is not worth a target. In metres.
static const float least_tool_change = 1e-5F;

static tc_gltf_material material_of(const tc_face *face) {
    return face->finish == TC_FINISH_TISSUE  ? TC_GLTF_WET
           : face->finish == TC_FINISH_STEEL ? TC_GLTF_STEEL
                                             : TC_GLTF_MATT;
}

static tc_float3 colour_of(const tc_replay_moment *moment, const tc_figure *figure, const tc_face *face,
                           int32_t vertex) {
    if (figure->kind != TC_FIGURE_BODY) return face->colour;
    return tc_region_look(moment->sim->bodies[figure->index], moment->renderer->skins[figure->index].regions[vertex])
        .colour;
}

static uint64_t hash_makeup(const tc_replay_moment *moment, const tc_stage *stage, const tc_figure *figure) {
    uint64_t hash = (uint64_t)(figure->vertices.end - figure->vertices.first);
    const int32_t first = figure->vertices.first;
    for (const tc_face *face = stage->faces.items + figure->faces.first; face < stage->faces.items + figure->faces.end;
         face++) {
        const struct {
            int32_t corners[3];
            float colour[3];
        } key = {{face->vertex[0] - first, face->vertex[1] - first, face->vertex[2] - first},
                 {face->colour[0], face->colour[1], face->colour[2]}};
        hash = tc_hash_bytes(hash, &key, sizeof key);
    }
    if (figure->kind == TC_FIGURE_BODY) {
        const tc_body *body = moment->sim->bodies[figure->index];
        hash =
            tc_hash_bytes(hash, moment->renderer->skins[figure->index].regions, (size_t)(figure->vertices.end - first));
        for (int32_t i = 0; i < body->regions.count; i++)
            hash = tc_hash_bytes(hash, (int32_t[]){tc_region_look(body, i).hex}, sizeof(int32_t));
    }
    if (figure->kind != TC_FIGURE_STRAND) return hash;
    const tc_fabric *fabric = moment->sim->fabrics[figure->index];
    TC_EACH(const tc_segment, segment, fabric->segments)
        hash = tc_hash_bytes(hash, segment->ends, sizeof segment->ends);
    TC_EACH(const tc_traits, traits, fabric->traits) hash = tc_hash_bytes(hash, &traits->radius, sizeof traits->radius);
    return hash;
}

bool tc_take_fits(const tc_take *take, const tc_replay_moment *moment, const tc_stage *stage, const tc_figure *figure) {
    return take->vertex_count == figure->vertices.end - figure->vertices.first &&
           take->makeup == hash_makeup(moment, stage, figure);
}

// glTF allows only normals of unit length, and a face with no area has none.
static tc_float3 normal_of(const tc_vertex *vertex) {
    return tc_length(vertex->normal) > 1e-6F ? tc_direction(vertex->normal) : (tc_float3){0, 1, 0};
}

static void store(float triple[3], tc_float3 value) { memcpy(triple, &value, sizeof(float[3])); }

// The positions and normals that are shown, or how far they are from those that were bound.
static tc_status add_shape(const tc_take *take, tc_gltf *gltf, bool is_target, tc_gltf_target *shape, tc_error *error) {
    const int32_t count = take->vertex_count;
    float(*values)[3] = calloc(2 * (size_t)count, sizeof *values);
    if (!values) return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < count; i++) {
        store(values[i], take->shown[i].position - (is_target ? take->bound[i].position : tc_all(0)));
        store(values[count + i], normal_of(&take->shown[i]) - (is_target ? normal_of(&take->bound[i]) : tc_all(0)));
    }
    shape->positions = tc_gltf_add_accessor(gltf, TC_GLTF_POSITIONS, values, count);
    shape->normals = tc_gltf_add_accessor(gltf, TC_GLTF_TRIPLES, values + count, count);
    free(values);
    return TC_OK;
}

static tc_status add_faces(tc_take *take, tc_gltf *gltf, const tc_replay_moment *moment, const tc_stage *stage,
                           const tc_figure *figure, tc_error *error) {
    int32_t *indices = calloc((size_t)(figure->faces.end - figure->faces.first), sizeof(int32_t[3]));
    float(*colours)[3] = calloc((size_t)take->vertex_count, sizeof *colours);
    const bool has_room = indices && colours;
    for (tc_gltf_material material = 0; has_room && material < TC_GLTF_MATERIALS; material++) {
        int32_t count = 0;
        for (int32_t i = 3 * figure->faces.first; i < 3 * figure->faces.end; i++) {
            const tc_face *face = &stage->faces.items[i / 3];
            if (material_of(face) != material) continue;
            const int32_t vertex = indices[count++] = face->vertex[i % 3] - figure->vertices.first;
            store(colours[vertex], colour_of(moment, figure, face, vertex));
        }
        take->mesh.triangles[material] = count > 0 ? tc_gltf_add_accessor(gltf, TC_GLTF_INDICES, indices, count) : -1;
    }
    if (has_room) take->mesh.colours = tc_gltf_add_accessor(gltf, TC_GLTF_TRIPLES, colours, take->vertex_count);
    free(indices);
    free(colours);
    return has_room ? TC_OK : TC_NO_MEMORY(error);
}

static tc_status add_joints(tc_take *take, tc_gltf *gltf, tc_error *error) {
    uint16_t(*joints)[4] = calloc((size_t)take->vertex_count, sizeof *joints);
    float(*weights)[4] = calloc((size_t)take->vertex_count, sizeof *weights);
    const bool has_room = joints && weights;
    if (has_room) {
        for (int32_t i = 0; i < take->vertex_count; i++)
            joints[i][0] = (uint16_t)take->bound[i].value, weights[i][0] = 1;
        take->mesh.joints = tc_gltf_add_accessor(gltf, TC_GLTF_JOINTS, joints, take->vertex_count);
        take->mesh.weights = tc_gltf_add_accessor(gltf, TC_GLTF_WEIGHTS, weights, take->vertex_count);
    }
    free(joints);
    free(weights);
    return has_room ? TC_OK : TC_NO_MEMORY(error);
}

static tc_status begin_take(tc_take *take, const tc_film *film, const tc_replay_moment *moment, const tc_stage *stage,
                            const tc_figure *figure, tc_error *error) {
    take->vertex_count = figure->vertices.end - figure->vertices.first;
    take->first_frame = film->times.count - 1;
    take->first_step = moment->sim->steps;
    take->makeup = hash_makeup(moment, stage, figure);
    const size_t size = (size_t)take->vertex_count * sizeof(tc_vertex);
    take->bound = malloc(2 * size);
    if (!take->bound) return TC_NO_MEMORY(error);
    take->shown = take->bound + take->vertex_count;
    memcpy(take->bound, stage->vertices.items + figure->vertices.first, size);
    memcpy(take->shown, take->bound, size);
    tc_gltf_target shape;
    TC_TRY(add_shape(take, film->gltf, false, &shape, error));
    take->mesh = (tc_gltf_mesh){.positions = shape.positions, .normals = shape.normals, .joints = -1, .weights = -1};
    TC_TRY(add_faces(take, film->gltf, moment, stage, figure, error));
    return figure->kind == TC_FIGURE_STRAND ? add_joints(take, film->gltf, error) : TC_OK;
}

static tc_status follow_shape(tc_take *take, tc_gltf *gltf, const tc_vertex *vertices, float least_change, int64_t step,
                              tc_error *error) {
    bool has_moved = false;
    for (int32_t i = 0; i < take->vertex_count && !has_moved; i++)
        has_moved = tc_length(vertices[i].position - take->shown[i].position) > least_change;
    if (!has_moved) return TC_OK;
    memcpy(take->shown, vertices, (size_t)take->vertex_count * sizeof *vertices);
    tc_gltf_target target = {.step = step};
    TC_TRY(add_shape(take, gltf, true, &target, error));
    TC_APPEND(take->mesh.targets, error, target);
    return TC_OK;
}

tc_status tc_extend_take(tc_take *take, const tc_film *film, const tc_replay_moment *moment, const tc_stage *stage,
                         const tc_figure *figure, tc_error *error) {
    const tc_sim *sim = moment->sim;
    // First, since it refuses more particles than a vertex can name.
    if (figure->kind == TC_FIGURE_STRAND)
        TC_TRY(tc_pose_skeleton(&take->skeleton, film->gltf, sim, sim->fabrics[figure->index], error));
    if (!take->bound) TC_TRY(begin_take(take, film, moment, stage, figure, error));
    if (figure->kind != TC_FIGURE_STRAND)
        TC_TRY(follow_shape(take, film->gltf, stage->vertices.items + figure->vertices.first,
                            figure->kind == TC_FIGURE_TOOL ? least_tool_change : 0, sim->steps, error));
    TC_APPEND(take->targets, error, take->mesh.targets.count - 1);
    return TC_OK;
}

static tc_status animate_weights(const tc_take *take, const tc_film *film, int32_t node, tc_error *error) {
    const int32_t targets = take->mesh.targets.count, frames = take->targets.count;
    if (targets == 0) return TC_OK;
    float *weights = calloc((size_t)frames * (size_t)targets, sizeof *weights);
    if (!weights) return TC_NO_MEMORY(error);
    for (int32_t frame = 0; frame < frames; frame++)
        if (take->targets.items[frame] >= 0) weights[frame * targets + take->targets.items[frame]] = 1;
    const int32_t times =
        tc_gltf_add_accessor(film->gltf, TC_GLTF_TIMES, film->times.items + take->first_frame, frames);
    tc_gltf_animate(film->gltf, node, "weights", times,
                    tc_gltf_add_accessor(film->gltf, TC_GLTF_SCALARS, weights, frames * targets));
    free(weights);
    return TC_OK;
}

static void animate_showing(const tc_take *take, const tc_film *film, int32_t node) {
    const int32_t end = take->first_frame + take->targets.count;
    const float times[] = {0, film->times.items[take->first_frame],
                           film->times.items[tc_min(end, film->times.count - 1)]};
    static const float scales[3][3] = {{0}, {1, 1, 1}, {0}};
    const int first = take->first_frame == 0, count = (end < film->times.count ? 3 : 2) - first;
    if (count == 1) return;
    const int32_t input = tc_gltf_add_accessor(film->gltf, TC_GLTF_TIMES, times + first, count);
    tc_gltf_animate(film->gltf, node, "scale", input,
                    tc_gltf_add_accessor(film->gltf, TC_GLTF_VECTORS, scales + first, count));
}

// glTF ignores the place of a node with a skin, so it is the bones' parent that is hidden and shown.
static tc_status add_rig(const tc_take *take, const tc_film *film, const char *name, tc_gltf_node top, int32_t *node,
                         tc_error *error) {
    tc_indices roots = {0};
    int32_t skin;
    const tc_status status = tc_write_skeleton(&take->skeleton, film->gltf, name, film->times.items + take->first_frame,
                                               &roots, &skin, error);
    if (status == TC_OK) {
        tc_gltf_add_node(film->gltf,
                         &(tc_gltf_node){.name = top.name, .mesh = top.mesh, .skin = &skin, .is_root = true});
        char label[2 * TC_NAME_SIZE];
        snprintf(label, sizeof label, "%s bones", top.name);
        top = (tc_gltf_node){
            .name = label, .children = roots.items, .child_count = roots.count, .is_hidden = top.is_hidden};
        *node = tc_gltf_add_node(film->gltf, &top);
    }
    free(roots.items);
    return status;
}

tc_status tc_write_take(const tc_take *take, const tc_film *film, const char *name, int32_t *node, tc_error *error) {
    char label[TC_NAME_SIZE + 32];
    snprintf(label, sizeof label, "%s@%" PRId64, name, take->first_step);
    tc_gltf_mesh named = take->mesh;
    named.name = label;
    const int32_t mesh = tc_gltf_add_mesh(film->gltf, &named);
    const tc_gltf_node top = {.name = label, .mesh = &mesh, .is_hidden = take->first_frame > 0};
    if (take->skeleton.bones)
        TC_TRY(add_rig(take, film, name, top, node, error));
    else
        *node = tc_gltf_add_node(film->gltf, &top);
    animate_showing(take, film, *node);
    return animate_weights(take, film, *node, error);
}

void tc_take_free(tc_take *take) {
    free(take->bound);
    free(take->mesh.targets.items);
    free(take->targets.items);
    tc_skeleton_free(&take->skeleton);
    *take = (tc_take){0};
}
