#include "engine/hash.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

#include "engine/cutting/blades.h"
#include "engine/cutting/cutting.h"
#include "engine/fabrics/fabric.h"
#include "engine/tools/colliders.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "fields are hashed as they lie in memory");

enum { BLOCK_ELEMENTS = 4096 };

// Only for values that are all 64-bit integers, which have no padding.
#define HASH_FIELD(hash, field) ((hash) = tc_hash_bytes(hash, &(field), sizeof(field)))

uint64_t tc_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}
uint64_t tc_hash_text(uint64_t hash, const char *text) { return tc_hash_bytes(hash, text, strlen(text)); }

uint64_t tc_hash_mesh(uint64_t hash, const tc_mesh *mesh) {
    hash = tc_hash_bytes(hash, mesh->vertices, (size_t)mesh->vertex_count * sizeof *mesh->vertices);
    return tc_hash_bytes(hash, mesh->triangles, (size_t)mesh->triangle_count * sizeof *mesh->triangles);
}

typedef struct array_tasks {
    const tc_scene *scene;
    tc_body *body;
    struct {
        int array, component;
    } list[TC_ARRAY_COUNT * TC_MAX_COMPONENTS];
} array_tasks;

// Blocks of zeros are left out, so an array that is not in use has the hash zero.
static void hash_array(void *context, int32_t task) {
    const array_tasks *tasks = context;
    const int array = tasks->list[task].array, component = tasks->list[task].component;
    const tc_array_info *info = &tc_arrays[array];
    tc_body *body = tasks->body;
    const void *data = tc_scene_array(tasks->scene, array, component);
    const tc_layout *layout = &body->layout;
    const tc_range range = tc_body_range(body, info->domain);
    // Nodes and grains are gathered into the order of their ids. Points are in it already.
    const bool is_gathered = info->domain != TC_POINTS;
    const tc_indices *places = info->domain == TC_NODES ? &layout->slot_of_node : &layout->voxel_of_copy;
    const int32_t offset = info->domain == TC_GRAINS ? range.first - layout->voxels.first : 0;
    const int32_t count = is_gathered && range.end > range.first ? places->count : range.end - range.first;
    TC_ASSERT(!is_gathered || info->element_size == sizeof(int32_t));
    int32_t gathered[BLOCK_ELEMENTS];
    uint64_t hash = 0;
    for (int32_t first = 0; first < count; first += BLOCK_ELEMENTS) {
        const int32_t length = (int32_t)tc_min(count - first, BLOCK_ELEMENTS);
        const char *block = (const char *)gathered;
        if (is_gathered) {
            const int32_t *place = places->items + first;
            TC_UNROLL
            for (int32_t i = 0; i < length; i++)
                gathered[i] = place[i] == TC_GONE ? 0 : ((const int32_t *)data)[place[i] + offset];
        } else {
            block = (const char *)data + (size_t)(range.first + first) * info->element_size;
        }
        const size_t size = (size_t)length * info->element_size;
        if (block[0] != 0 || memcmp(block, block + 1, size - 1) != 0)
            hash = tc_hash_bytes(hash + (uint64_t)first, block, size);
    }
    body->array_hashes[array][component] = hash;
}

static void refresh_array_hashes(const tc_sim *sim, tc_body *body) {
    array_tasks tasks = {.scene = &sim->scene, .body = body};
    int32_t count = 0;
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        for (int component = 0; tc_arrays[array].role == TC_STATE && component < tc_arrays[array].components;
             component++) {
            tasks.list[count].array = array;
            tasks.list[count++].component = component;
        }
    if (body->topology.nodes.count >= BLOCK_ELEMENTS)
        tc_pool_run(sim->backend->pool, count, hash_array, &tasks);
    else
        for (int32_t task = 0; task < count; task++) hash_array(&tasks, task);
    body->hashes_are_current = true;
}

static uint64_t add_array(uint64_t hash, const tc_body *body, int array) {
    static const uint64_t unused[TC_MAX_COMPONENTS];
    const size_t size = (size_t)tc_arrays[array].components * sizeof(uint64_t);
    if (memcmp(body->array_hashes[array], unused, size) == 0) return hash;
    return tc_hash_bytes(tc_hash_text(hash, tc_arrays[array].name), body->array_hashes[array], size);
}

// Contact is left out while it is all off, as recordings made without it have it, or all as it is by default.
static uint64_t add_contact(uint64_t hash, const tc_body *body) {
    static const tc_contact_values none,
        usual = {.friction = (TC_Q16(3) + 5) / 10, .meets_tissue = 1, .meets_itself = 1};
    if (memcmp(&body->contact, &none, sizeof none) != 0 && memcmp(&body->contact, &usual, sizeof usual) != 0)
        HASH_FIELD(hash, body->contact);
    for (int32_t piece = 0; piece < body->topology.pieces.count; piece++) {
        const int64_t fields[] = {piece, body->topology.pieces.items[piece].ground};
        if (fields[1] != 0) HASH_FIELD(hash, fields);
    }
    return hash;
}

// Likewise, a plain probe has no more to it than its friction and its solid.
static uint64_t add_tool(uint64_t hash, const tc_tool_state *tool) {
    const tc_collider *collider = &tool->collider;
    const int64_t fields[] = {tool->kind, collider->values.friction, tool->is_closed};
    HASH_FIELD(hash, fields);
    HASH_FIELD(hash, tool->solid);
    HASH_FIELD(hash, tool->placement);
    if (tc_has_blade(tool) || tool->kind == TC_TOOL_GRASPER) HASH_FIELD(hash, tool->blade);
    const tc_collider_values plain = {.friction = collider->values.friction,
                                      .release_distance = collider->values.release_distance,
                                      .dents = collider->values.dents};
    if (memcmp(&collider->values, &plain, sizeof plain) != 0) HASH_FIELD(hash, collider->values);
    if (collider->form_hash != 0) HASH_FIELD(hash, collider->form_hash);
    if (collider->values.mass > 0) HASH_FIELD(hash, collider->flight);
    if (tool->kind == TC_TOOL_GRASPER) HASH_FIELD(hash, collider->grip);
    if (tool->is_removed) HASH_FIELD(hash, tool->is_removed);
    return hash;
}

static uint64_t add_body(uint64_t hash, const tc_sim *sim, const tc_body *body) {
    const int64_t progress[] = {body->is_awake, body->quiet_steps,  body->stiffness,
                                body->stress,   body->last_substep, body->top_speed};
    HASH_FIELD(hash, body->shape_hash);
    HASH_FIELD(hash, body->material);
    HASH_FIELD(hash, progress);
    static const tc_yielding_values elastic;
    if (memcmp(&body->yielding, &elastic, sizeof elastic) != 0) HASH_FIELD(hash, body->yielding);
    if (body->makeup_hash != 0) HASH_FIELD(hash, body->makeup_hash);
    if (body->bites.count > 0)
        hash = tc_hash_bytes(hash, body->bites.items, (size_t)body->bites.count * sizeof(tc_bite));
    hash = add_contact(hash, body);
    hash = tc_hash_bytes(hash, body->couplings, (size_t)sim->tool_count * sizeof(tc_coupling));
    for (int array = 0; array < TC_ARRAY_COUNT; array++)
        if (tc_arrays[array].role == TC_STATE) hash = add_array(hash, body, array);
    return hash;
}

#define HASH_LIST(hash, list) \
    ((hash) =                 \
         (list).count > 0 ? tc_hash_bytes(hash, (list).items, (size_t)(list).count * sizeof *(list).items) : (hash))

static uint64_t add_fabric(uint64_t hash, const tc_sim *sim, const tc_fabric *fabric) {
    const int64_t progress[] = {fabric->index,       fabric->kind,      fabric->is_awake,  fabric->is_frozen,
                                fabric->quiet_steps, fabric->top_speed, fabric->settling,  fabric->allowance,
                                fabric->touches,     fabric->crossings, fabric->is_posing, fabric->haste,
                                fabric->is_sunken};
    HASH_FIELD(hash, progress);
    hash = tc_hash_bytes(hash, &fabric->settings, offsetof(tc_fabric_settings, colour));
    HASH_FIELD(hash, fabric->traits_hash);
    HASH_FIELD(hash, fabric->root);
    HASH_FIELD(hash, fabric->needle);
    HASH_LIST(hash, fabric->particles);
    HASH_LIST(hash, fabric->segments);
    HASH_LIST(hash, fabric->triangles);
    HASH_LIST(hash, fabric->eyelets);
    return tc_hash_bytes(hash, fabric->couplings, (size_t)sim->tool_count * sizeof(tc_coupling));
}

void tc_hash_state(tc_sim *sim) {
    uint64_t position = 0, state = 0;
    state = tc_hash_bytes(state, &sim->settings, offsetof(tc_configure_command, solver));
    if (sim->settings.solver != TC_SOLVER_explicit) HASH_FIELD(state, sim->settings.solver);
    HASH_FIELD(state, sim->claims_hash);
    for (int32_t i = 0; i < sim->body_count; i++) {
        tc_body *body = sim->bodies[i];
        if (!body->hashes_are_current) refresh_array_hashes(sim, body);
        position = add_array(add_array(position, body, TC_ARRAY_position), body, TC_ARRAY_position_fraction);
        state = add_body(state, sim, body);
    }
    for (int32_t tool = 0; tool < sim->tool_count; tool++) state = add_tool(state, &sim->tools[tool]);
    if (sim->push_out != TC_DEFAULT_PUSH_OUT) HASH_FIELD(state, sim->push_out);
    if (sim->ties.count > 0) state = tc_hash_bytes(state, sim->ties.items, (size_t)sim->ties.count * sizeof(tc_tie));
    if (sim->memories.count > 0)
        state = tc_hash_bytes(state, sim->memories.items, (size_t)sim->memories.count * sizeof(tc_remembered));
    state = tc_hash_strokes(state, sim);
    TC_EACH_FABRIC(fabric, sim) {
        state = add_fabric(state, sim, fabric);
        TC_EACH(const tc_particle, particle, fabric->particles) HASH_FIELD(position, particle->position);
    }
    for (int32_t flow = 0; flow < sim->flow_count; flow++) HASH_FIELD(state, sim->flows[flow]);
    sim->position_hash = position;
    sim->state_hash = state;
}

void tc_hash_step(tc_sim *sim) {
    const int64_t start = tc_nanoseconds();
    tc_hash_state(sim);
    HASH_FIELD(sim->run_hash, sim->state_hash);
    sim->hashing_nanoseconds += tc_nanoseconds() - start;
}
