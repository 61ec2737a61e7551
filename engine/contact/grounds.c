#include "engine/contact/grounds.h"

#include "engine/contact/search.h"

// The members of a heap are numbered through the scene's pieces and then the tools.
enum { MEMBERS = TC_MAX_PIECES + TC_MAX_TOOLS };

typedef struct heaps {
    tc_sim *sim;
    int32_t parent[MEMBERS];
    int32_t ground[MEMBERS], size[MEMBERS]; // Of each root.
    int64_t damping[MEMBERS];
} heaps;

static bool bears(const tc_sim *sim, int32_t piece, int32_t tool) {
    return tc_total_value(&sim->scene.loads[piece * sim->tool_count + tool].weight) > 0 &&
           sim->tools[tool].kind != TC_TOOL_SCALPEL;
}

static bool knocks(const tc_sim *sim, int32_t free, int32_t tool) {
    return sim->scene.tools[free].is_free && sim->scene.knocks[free * sim->tool_count + tool].weight > 0;
}

static void join_heaps(heaps *self) {
    const tc_sim *sim = self->sim;
    for (int32_t i = 0; i < sim->search->bonds.count; i++) {
        const tc_bond *bond = &sim->search->bonds.items[i];
        const int32_t partner = (int32_t)sim->scene.bond_results[i].partner - 1;
        if (bond->tool < 0 && partner >= 0) tc_join_roots(self->parent, bond->ends[0].cell.piece, partner);
    }
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        if (!sim->scene.tools[tool].is_free) continue;
        for (int32_t piece = 0; piece < sim->scene.count[TC_PIECES]; piece++)
            if (bears(sim, piece, tool)) tc_join_roots(self->parent, piece, TC_MAX_PIECES + tool);
        for (int32_t other = 0; other < sim->tool_count; other++)
            if (knocks(sim, other, tool)) tc_join_roots(self->parent, TC_MAX_PIECES + other, TC_MAX_PIECES + tool);
    }
}

// One that is still outranks one that moves, and then a holder outranks a collider.
static int rank_of(const tc_sim *sim, int32_t ground) {
    if (ground == 0) return 0;
    return 1 + 2 * !sim->scene.tools[ground - 1].moves + !sim->scene.tools[ground - 1].collides;
}

static void offer(heaps *self, int32_t member, int32_t tool) {
    int32_t *ground = &self->ground[tc_find_root(self->parent, member)];
    if (!self->sim->scene.tools[tool].is_free && rank_of(self->sim, tool + 1) > rank_of(self->sim, *ground))
        *ground = tool + 1;
}

static void choose_grounds(heaps *self) {
    const tc_sim *sim = self->sim;
    for (int32_t piece = 0; piece < sim->scene.count[TC_PIECES]; piece++) {
        const int32_t root = tc_find_root(self->parent, piece);
        self->size[root]++;
        self->damping[root] = tc_max(self->damping[root], sim->bodies[sim->scene.pieces[piece].body]->material.damping);
        for (int32_t tool = 0; tool < sim->tool_count; tool++)
            if (bears(sim, piece, tool)) offer(self, piece, tool);
    }
    for (int32_t free = 0; free < sim->tool_count; free++) {
        if (!sim->scene.tools[free].is_free) continue;
        self->size[tc_find_root(self->parent, TC_MAX_PIECES + free)]++;
        for (int32_t tool = 0; tool < sim->tool_count; tool++)
            if (knocks(sim, free, tool)) offer(self, TC_MAX_PIECES + free, tool);
    }
}

void tc_find_grounds(tc_sim *sim) {
    heaps self = {.sim = sim};
    for (int32_t member = 0; member < MEMBERS; member++) self.parent[member] = member;
    join_heaps(&self);
    choose_grounds(&self);
    for (int32_t piece = 0; piece < sim->scene.count[TC_PIECES]; piece++) {
        const tc_body *body = sim->bodies[sim->scene.pieces[piece].body];
        const int32_t root = tc_find_root(self.parent, piece);
        if (body->is_awake)
            body->topology.pieces.items[piece - body->layout.pieces.first].ground =
                self.size[root] > 1 ? self.ground[root] : 0;
    }
    for (int32_t tool = 0; tool < sim->tool_count; tool++) {
        if (!sim->scene.tools[tool].is_free) continue;
        const int32_t root = tc_find_root(self.parent, TC_MAX_PIECES + tool);
        sim->tools[tool].collider.flight.ground = self.ground[root];
        sim->tools[tool].collider.flight.damping = self.damping[root];
    }
}
