#include "engine/fabrics/surroundings.h"

#include <string.h>

#include "engine/contact/search.h"
#include "engine/fabrics/flows.h"
#include "engine/fabrics/roots.h"
#include "engine/tools/colliders.h"
#include "engine/tools/jaws.h"

// Particles that are searched for together.
enum { GROUP = 16 };

static bool passes(const tc_fabric_settings *own, int64_t layer, int64_t other_passes) {
    return (own->passes >> layer | other_passes >> own->layer) & 1;
}

bool tc_fabric_meets_tool(const tc_fabric *fabric, const tc_tool_state *tool) {
    return fabric->kind != TC_FABRIC_MESH && fabric->settings.meets_tools && tc_is_colliding(tool) &&
           !passes(&fabric->settings, tool->collider.values.layer, tool->collider.values.passes);
}

static bool meets_body(const tc_fabric *fabric, const tc_body *body) {
    return fabric->kind != TC_FABRIC_MESH && fabric->settings.meets_tissue && body->contact.meets_tissue &&
           !passes(&fabric->settings, body->contact.layer, body->contact.passes);
}

static tc_xyz step_way(const tc_sim *sim, const tc_fabric *fabric, tc_xyz velocity) {
    return tc_xyz_scale(velocity, fabric->settings.time_scale * TC_ONE(16) / sim->settings.rate,
                        32 + TC_FABRIC_SPEED_BITS - TC_LENGTH_BITS);
}

// How far a holder takes a particle in the step.
static int64_t held_travel(const tc_sim *sim, const tc_fabric *fabric, const tc_particle *particle) {
    const int64_t tool = particle->holder == TC_HELD_BY_ROOT ? fabric->root.tool : particle->tool;
    const int64_t posed = tc_xyz_peak(tc_xyz_sub(particle->next_pose, particle->pose));
    if (tool < 0 || fabric->root.has_jumped || !sim->scene.tools[tool].moves) return posed;
    const tc_tool_state *holder = &sim->tools[tool];
    return posed + tc_xyz_peak(tc_xyz_sub(holder->target.position, holder->placement.position)) +
           tc_turning_travel(holder, tc_xyz_peak(tc_xyz_sub(particle->position, holder->placement.position)));
}

static void find_travel(tc_sim *sim, tc_fabric *fabric) {
    tc_xyz least = fabric->particles.items[0].velocity, most = least;
    int64_t held = 0;
    TC_EACH(const tc_particle, particle, fabric->particles) {
        least = tc_xyz_min(least, particle->velocity);
        most = tc_xyz_max(most, particle->velocity);
        if (particle->holder == TC_HELD_BY_NOTHING) continue;
        held = tc_max(held, held_travel(sim, fabric, particle));
        if (particle->tool >= 0 && tc_is_free(&sim->tools[particle->tool]))
            tc_join_roots(sim->islands, tc_party_of_fabric(fabric), tc_party_of_tool((int32_t)particle->tool));
    }
    if (held > 0) tc_fabric_wake(sim, fabric);
    const int64_t own = tc_max(tc_xyz_peak(step_way(sim, fabric, least)), tc_xyz_peak(step_way(sim, fabric, most)));
    // One that is new or changed may spring into another shape at any moment.
    const int64_t sprung = fabric->allowance == TC_UNLIMITED ? TC_ONE(TC_LENGTH_BITS) / sim->settings.rate : 0;
    const int64_t scale = fabric->settings.time_scale;
    fabric->weave->travel = 2 * tc_max(own, held) + sprung + tc_mul_shift(tc_fall(sim), scale * scale, 32);
    fabric->weave->shear_travel = tc_max(fabric->triangles.count == 0 ? held + sprung : held,
                                         tc_xyz_peak(step_way(sim, fabric, tc_xyz_sub(most, least))));
}

static int64_t margin_of(const tc_fabric *fabric) {
    return fabric->weave->travel + fabric->weave->thickest + fabric->weave->spacing / 2;
}

static void survey_tools(tc_sim *sim, tc_fabric *fabric) {
    for (int32_t index = 0; index < sim->tool_count; index++) {
        const tc_tool_state *tool = &sim->tools[index];
        const tc_tool_motion *motion = &sim->scene.tools[index];
        const bool is_near =
            tc_fabric_meets_tool(fabric, tool) && fabric->couplings[index].allowance == 0 &&
            tc_boxes_meet(motion->lower, motion->upper, fabric->lower, fabric->upper, margin_of(fabric));
        if (tc_is_free(tool) && (is_near || fabric->root.tool == index))
            tc_join_roots(sim->islands, tc_party_of_fabric(fabric), tc_party_of_tool(index));
        if (!is_near) continue;
        fabric->weave->tools[index / 64] |= (uint64_t)1 << index % 64;
        if (motion->moves || tc_jaws_are_busy(sim, tool)) tc_fabric_wake(sim, fabric);
    }
}

void tc_survey_fabric(tc_sim *sim, tc_fabric *fabric) {
    tc_weave *weave = fabric->weave;
    const int32_t party = tc_party_of_fabric(fabric);
    memset(weave->tools, 0, sizeof weave->tools);
    memset(weave->bodies, 0, sizeof weave->bodies);
    find_travel(sim, fabric);
    survey_tools(sim, fabric);
    if (tc_root_moves(fabric) || tc_flows_reach(sim, fabric, weave->travel, true)) tc_fabric_wake(sim, fabric);
    for (int32_t i = 0; i < sim->body_count; i++) {
        const tc_body *body = sim->bodies[i];
        const int64_t travel = 2 * body->top_speed * TC_ONE(TC_LENGTH_BITS - TC_VELOCITY_BITS) / sim->settings.rate;
        if (!meets_body(fabric, body) ||
            !tc_boxes_meet(body->lower, body->upper, fabric->lower, fabric->upper,
                           margin_of(fabric) + travel + body->voxel / 2 + body->contact.margin))
            continue;
        weave->bodies[i / 64] |= (uint64_t)1 << i % 64;
        tc_join_roots(sim->islands, party, i);
    }
    TC_EACH(const tc_eyelet, eyelet, fabric->eyelets) tc_join_roots(sim->islands, party, (int32_t)eyelet->point.body);
    if (fabric->root.is_in_tissue) tc_join_roots(sim->islands, party, (int32_t)fabric->root.point.body);
}

void tc_join_fabrics(tc_sim *sim) {
    TC_EACH_FABRIC(own, sim) {
        for (int32_t i = 0; !own->is_frozen && own->settings.meets_fabrics && i < own->index; i++) {
            const tc_fabric *other = sim->fabrics[i];
            if (other->is_removed || other->is_frozen || !other->settings.meets_fabrics ||
                passes(&own->settings, other->settings.layer, other->settings.passes) ||
                !tc_boxes_meet(own->lower, own->upper, other->lower, other->upper, margin_of(own) + margin_of(other)))
                continue;
            tc_join_roots(sim->islands, tc_party_of_fabric(own), tc_party_of_fabric(other));
        }
    }
}

// Around a group of particles and the edges that they own, in TC_POSITION_BITS.
static tc_span_box group_box(const tc_sim *sim, const tc_fabric *fabric, int32_t first) {
    const tc_weave *weave = fabric->weave;
    const tc_particle *particles = fabric->particles.items;
    tc_xyz lower = particles[first].position, upper = lower;
    for (int32_t i = first; i < tc_min(first + GROUP, fabric->particles.count); i++) {
        const tc_xyz end = tc_xyz_add(particles[i].position, step_way(sim, fabric, particles[i].velocity));
        lower = tc_xyz_min(lower, tc_xyz_min(end, particles[i].position));
        upper = tc_xyz_max(upper, tc_xyz_max(end, particles[i].position));
        TC_EACH_LINK(link, weave, i) {
            lower = tc_xyz_min(lower, particles[weave->links.items[*link].ends[1]].position);
            upper = tc_xyz_max(upper, particles[weave->links.items[*link].ends[1]].position);
        }
    }
    const tc_xyz margin = tc_xyz_all(weave->thickest + weave->travel / 2);
    return (tc_span_box){tc_coarse(tc_xyz_sub(lower, margin)), tc_coarse(tc_xyz_add(upper, margin))};
}

static tc_status draft_patch(tc_sim *sim, const tc_fabric *fabric, tc_live_patch *patch, const tc_span_box *box,
                             tc_error *error) {
    tc_weave *weave = fabric->weave;
    const tc_body *body = patch->body;
    const int64_t slack = tc_slack_of(sim->search->pace[body->index], body->voxel >> TC_FINE_SHIFT).toward +
                          (body->contact.margin >> TC_FINE_SHIFT);
    TC_TRY(tc_need_live_facets(sim, patch, error));
    for (int32_t i = 0; i < patch->patch->end - patch->patch->first; i++) {
        tc_live_facet *facet = &sim->search->live_facets.items[patch->first_facet + i];
        if (!tc_boxes_meet(facet->box.lower, facet->box.upper, box->lower, box->upper, slack)) continue;
        TC_TRY(tc_draft_facet(sim, body, facet, error));
        const tc_xyz margin = tc_xyz_all((slack << TC_FINE_SHIFT) + margin_of(fabric) + weave->spacing);
        weave->facets_lower =
            tc_xyz_min(weave->facets_lower, tc_xyz_sub(tc_xyz_narrow(facet->box.lower, -TC_FINE_SHIFT), margin));
        weave->facets_upper =
            tc_xyz_max(weave->facets_upper, tc_xyz_add(tc_xyz_narrow(facet->box.upper, -TC_FINE_SHIFT), margin));
        weave->voxel = weave->voxel == 0 ? body->voxel : tc_min(weave->voxel, body->voxel);
    }
    return TC_OK;
}

tc_status tc_draft_cushions(tc_sim *sim, const tc_fabric *fabric, tc_error *error) {
    tc_weave *weave = fabric->weave;
    tc_search *search = sim->search;
    weave->voxel = 0;
    weave->facets_lower = tc_xyz_all(TC_UNLIMITED);
    weave->facets_upper = tc_xyz_all(-TC_UNLIMITED);
    for (int32_t body = 0; body < sim->body_count; body++) {
        if (!tc_might_touch_body(weave, body)) continue;
        TC_TRY(tc_survey_body(sim, sim->bodies[body], error));
        for (int32_t first = 0; first < fabric->particles.count; first += GROUP) {
            const tc_span_box box = group_box(sim, fabric, first);
            for (int32_t i = search->patches_of[body].first; i < search->patches_of[body].end; i++) {
                tc_live_patch *patch = &search->patches.items[i];
                if (!patch->patch->has_points && tc_spans_meet(&patch->box, &box))
                    TC_TRY(draft_patch(sim, fabric, patch, &box, error));
            }
        }
    }
    weave->grain = weave->voxel > 0 ? tc_min(weave->spacing, weave->voxel) : weave->spacing;
    if (weave->voxel > 0) weave->shear_travel = tc_max(weave->shear_travel, weave->travel / 2);
    return TC_OK;
}
