#include "engine/trace.h"

#include <string.h>

#include "engine/hash.h"
#include "engine/materials/grains.h"

typedef struct tracer {
    const tc_sim *sim;
    int array;
    tc_trace_visitor *visit;
    void *context;
} tracer;

// An element is one 32-bit word, or any number of 64-bit ones.
static void emit(const tracer *self, const char *element, int32_t body, int32_t id, int32_t index) {
    const tc_array_info *info = &tc_arrays[self->array];
    tc_trace_entry entry;
    entry.array = info->name;
    entry.element = element;
    entry.body = body;
    entry.id = id;
    entry.count = 0;
    TC_ASSERT(info->element_size * (size_t)info->components <= sizeof entry.words);
    for (int component = 0; component < info->components; component++) {
        const void *data = tc_scene_array(&self->sim->scene, self->array, component);
        if (info->element_size == sizeof(int32_t)) {
            entry.words[entry.count++] = ((const int32_t *)data)[index];
        } else {
            memcpy(entry.words + entry.count, (const char *)data + (size_t)index * info->element_size,
                   info->element_size);
            entry.count += (int32_t)(info->element_size / sizeof(int64_t));
        }
    }
    // How a force is split between its two sets is a matter of layout.
    if (self->array == TC_ARRAY_force) {
        entry.count = 3;
        for (int axis = 0; axis < 3; axis++) entry.words[axis] += entry.words[3 + axis];
    }
    self->visit(self->context, &entry);
}

static void emit_body(const tracer *self, const tc_body *body) {
    const tc_domain domain = tc_arrays[self->array].domain;
    const int32_t tools = self->sim->tool_count;
    const tc_layout *layout = &body->layout;
    if (domain == TC_NODES) {
        for (int32_t node = 0; node < layout->slot_of_node.count; node++)
            if (layout->slot_of_node.items[node] != TC_GONE)
                emit(self, "node", body->index, node, layout->slot_of_node.items[node]);
    } else if (domain == TC_GRAINS) {
        for (int32_t copy = 0; body->grains && copy < layout->voxel_of_copy.count; copy++)
            if (layout->voxel_of_copy.items[copy] != TC_GONE)
                emit(self, "voxel", body->index, copy, tc_grain_of(layout, copy));
    } else if (domain == TC_BODIES) {
        emit(self, "body", body->index, body->index, body->index);
    } else if (domain == TC_PIECE_TOOLS) {
        for (int32_t i = layout->pieces.first * tools; i < layout->pieces.end * tools; i++)
            emit(self, "load", body->index, i - layout->pieces.first * tools, i);
    } else {
        const tc_range range = domain == TC_PIECES ? layout->pieces : tc_body_range(body, domain);
        for (int32_t i = range.first; i < range.end; i++)
            emit(self, domain == TC_POINTS ? "point" : "piece", body->index, i - range.first, i);
    }
}

void tc_trace_visit(const tc_sim *sim, tc_pass_id pass, tc_trace_visitor *visit, void *context) {
    for (int array = 0; array < 64; array++) {
        if (!(tc_passes[pass].shows >> array & 1)) continue;
        const tracer self = {sim, array, visit, context};
        if (tc_arrays[array].domain == TC_BONDS) {
            for (int32_t bond = 0; bond < sim->scene.clock->bonds; bond++) emit(&self, "bond", -1, bond, bond);
            continue;
        }
        if (tc_arrays[array].domain == TC_PARTICLES || tc_arrays[array].domain == TC_EYELETS) {
            const bool are_eyelets = tc_arrays[array].domain == TC_EYELETS;
            const int32_t count = are_eyelets ? sim->scene.fabric_clock->eyelets : sim->scene.count[TC_PARTICLES];
            for (int32_t i = 0; i < count; i++) emit(&self, are_eyelets ? "eyelet" : "particle", -1, i, i);
            continue;
        }
        if (tc_arrays[array].domain == TC_TOOLS) {
            for (int32_t tool = 0; tool < sim->tool_count; tool++) emit(&self, "tool", -1, tool, tool);
            continue;
        }
        for (int32_t i = 0; i < sim->body_count; i++)
            if (sim->bodies[i]->is_awake) emit_body(&self, sim->bodies[i]);
    }
}

static void add_entry(void *context, const tc_trace_entry *entry) {
    uint64_t *hash = context;
    *hash = tc_hash_bytes(*hash, entry->words, (size_t)entry->count * sizeof(int64_t));
}

uint64_t tc_trace_hash(const tc_sim *sim, tc_pass_id pass) {
    uint64_t hash = 0;
    tc_trace_visit(sim, pass, add_entry, &hash);
    return hash;
}
