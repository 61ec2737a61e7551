// Sheets, from a grid, from lines, from strands that are already in the world, or from a mesh.
#include <stdio.h>
#include <string.h>

#include "api/fabrics/patterns.h"

tc_sheet_def tc_default_sheet_def(void) {
    return (tc_sheet_def){.size = {0.1, 0.1}, .particles = {17, 17}, .rotation = {.w = 1}};
}

static tc_status draft_grid(tc_pattern *pattern, const tc_sheet_def *def, tc_error *error) {
    for (int axis = 0; axis < 2; axis++) {
        TC_TRY(tc_check_number("a grid's size", def->size[axis], 1e-5, 4, error));
        TC_TRY(tc_check_number("a grid's particles along a side", def->particles[axis], 2, TC_MAX_PARTICLES, error));
    }
    for (int column = 0; column < def->particles[0]; column++) {
        const double x = def->size[0] * ((double)column / (def->particles[0] - 1) - 0.5);
        const tc_vec ends[] = {{x, 0, -def->size[1] / 2}, {x, 0, def->size[1] / 2}};
        TC_TRY(tc_pattern_add_chain(pattern, (tc_polyline){ends, 2}, (tc_sampling){def->particles[1], 0}, error));
    }
    return tc_pattern_zip(pattern, false, error);
}

// The sheet has the first strand's curves, so another's particles need values of their own where its curves differ.
static tc_status take_traits(tc_pattern *pattern, const tc_fabric *strand, int32_t first, tc_error *error) {
    for (int32_t trait = 0; trait < TC_TRAIT_COUNT; trait++) {
        const bool differs = memcmp(&strand->curves[trait], &pattern->style.curves[trait], sizeof(tc_curve_samples));
        for (int32_t i = 0; i < strand->particles.count; i++)
            if (differs || strand->particles.items[i].own_traits >> trait & 1)
                TC_APPEND(pattern->own_traits, error,
                          (tc_own_trait){first + i, trait, *tc_trait_of(&strand->traits.items[i], trait)});
    }
    return TC_OK;
}

static tc_status take_strand(tc_pattern *pattern, const tc_fabric *strand, tc_error *error) {
    const int32_t first = pattern->points.count;
    TC_EACH(const tc_particle, particle, strand->particles) {
        TC_APPEND(pattern->points, error,
                  tc_real_vec(tc_to_world(&strand->root.frame, particle->pose), TC_LENGTH_BITS));
        const tc_planned_hold held = {.holder = particle->holder, .tool = particle->tool},
                              loose = {.holder = TC_HELD_BY_NOTHING, .tool = -1};
        TC_APPEND(pattern->holds, error, particle->is_grasped ? loose : held);
    }
    TC_EACH(const tc_eyelet, eyelet, strand->eyelets) {
        if (eyelet->particle < 0) continue;
        pattern->holds.items[first + eyelet->particle].is_tied = true;
        pattern->holds.items[first + eyelet->particle].point = eyelet->point;
    }
    TC_APPEND(pattern->chains, error, (tc_range){first, pattern->points.count});
    return take_traits(pattern, strand, first, error);
}

static tc_status draft_strands(const tc_world *world, tc_pattern *pattern, const tc_sheet_def *def, tc_error *error) {
    for (int i = 0; def->strands && i < def->chain_count; i++) {
        const tc_fabric *strand;
        TC_TRY(tc_world_find_fabric(world, def->strands[i], &strand, error));
        if (strand->kind != TC_FABRIC_STRAND) return TC_REFUSE(error, "'%s' is not a strand", strand->name);
        if (strand->pieces > 1) return TC_REFUSE(error, "'%s' has been cut", strand->name);
        for (int other = 0; other < i; other++)
            if (def->strands[other].id == def->strands[i].id)
                return TC_REFUSE(error, "'%s' is listed twice: to close a sheet, make it a tube", strand->name);
        const tc_fabric_root *root = &strand->root;
        if (i == 0) {
            pattern->style = tc_style_of(strand);
            pattern->root = (tc_fixed_target){root->tool, root->is_in_tissue, root->point};
        }
        if (root->tool != pattern->root.tool || root->is_in_tissue != pattern->root.is_in_tissue)
            return TC_REFUSE(error, "'%s' has another root than the first strand, and a sheet has one", strand->name);
        TC_TRY(take_strand(pattern, strand, error));
    }
    return tc_pattern_zip(pattern, def->tube, error);
}

static tc_status draft_lines(tc_pattern *pattern, const tc_sheet_def *def, tc_error *error) {
    for (int i = 0; def->lines && i < def->chain_count; i++) {
        const tc_status status = tc_pattern_add_chain(pattern, def->lines[i], def->sampling, error);
        if (status == TC_OK) continue;
        char place[32];
        snprintf(place, sizeof place, "strand %d", i + 1);
        tc_locate(error, place);
        return status;
    }
    return tc_pattern_zip(pattern, def->tube, error);
}

static tc_status draft(const tc_world *world, tc_pattern *pattern, const tc_sheet_def *def, tc_error *error) {
    if (def->source > TC_SHEET_MESH) return TC_REFUSE(error, "there is no such source of a sheet");
    if (def->source == TC_SHEET_STRANDS) return draft_strands(world, pattern, def, error);
    if (def->source == TC_SHEET_LINES) return draft_lines(pattern, def, error);
    if (def->tube) return TC_REFUSE(error, "only strands can be joined into a tube");
    TC_TRY(def->source == TC_SHEET_GRID ? draft_grid(pattern, def, error)
                                        : tc_pattern_add_mesh(pattern, &def->mesh, error));
    return tc_pattern_place(pattern, def->at, def->rotation, error);
}

tc_status tc_sheet_create(tc_world *world, const tc_sheet_def *def, tc_fabric_id *sheet, tc_error *error) {
    tc_pattern pattern = tc_empty_pattern(TC_FABRIC_SHEET);
    TC_TRY(tc_make_fabric(world, &pattern, draft(world, &pattern, def, error), &def->fabric, sheet, error));
    for (int i = 0; def->source == TC_SHEET_STRANDS && i < def->chain_count; i++)
        TC_TRY(tc_fabric_remove(world, def->strands[i], error));
    return TC_OK;
}
