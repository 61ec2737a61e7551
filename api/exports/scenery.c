#include "api/exports/scenery.h"

#include "render/figures/fabrics.h"
#include "render/figures/instruments.h"
#include "render/figures/shapes.h"
#include "render/figures/ties.h"
#include "render/figures/tissue.h"

enum { TUBE_SIDES = 12 };

static const float least_ground_radius = 0.02F, needle_point = 0.05F;

static tc_status begin_figure(tc_scenery *self, tc_figure_kind kind, int32_t index, const char *name, tc_error *error) {
    TC_APPEND(self->figures, error,
              (tc_figure){kind, index, name, {self->stage.vertices.count, 0}, {self->stage.faces.count, 0}});
    return TC_OK;
}

static tc_status end_figure(tc_scenery *self, tc_status status) {
    self->figures.items[self->figures.count - 1].vertices.end = self->stage.vertices.count;
    self->figures.items[self->figures.count - 1].faces.end = self->stage.faces.count;
    return status;
}

static tc_status add_bodies(tc_scenery *self, const tc_replay_moment *moment, tc_error *error) {
    const tc_view view = tc_default_view();
    for (int32_t i = 0; i < moment->sim->body_count; i++) {
        const tc_subject subject = {.sim = moment->sim, .body = moment->sim->bodies[i], .view = &view};
        tc_skin *skin = &moment->renderer->skins[i];
        TC_TRY(tc_update_skin(subject.body, skin, error));
        TC_TRY(begin_figure(self, TC_FIGURE_BODY, i, subject.body->name, error));
        TC_TRY(end_figure(self, tc_stage_skin(&self->stage, &subject, skin, error)));
    }
    return TC_OK;
}

// They are draped over the bodies, which are on the stage only for that.
static tc_status add_stitches(tc_scenery *self, const tc_replay_moment *moment, tc_error *error) {
    bool has_any = false;
    TC_EACH(const tc_tie, tie, moment->sim->ties) has_any |= tie->is_holding && tie->tool < 0;
    if (!has_any) return TC_OK;
    TC_TRY(add_bodies(self, moment, error));
    self->figures.count = 0;
    TC_TRY(begin_figure(self, TC_FIGURE_STITCHES, -1, "stitches", error));
    return end_figure(self, tc_stage_stitches(&self->stage, moment->sim, moment->renderer->skins, error));
}

static void find_ground(tc_scenery *self, const tc_sim *sim) {
    tc_xyz lower = tc_xyz_all(TC_WORLD_EDGE), upper = tc_xyz_all(-TC_WORLD_EDGE);
    for (int32_t i = 0; i < sim->body_count; i++)
        lower = tc_xyz_min(lower, sim->bodies[i]->lower), upper = tc_xyz_max(upper, sim->bodies[i]->upper);
    TC_EACH_FABRIC(fabric, sim) lower = tc_xyz_min(lower, fabric->lower), upper = tc_xyz_max(upper, fabric->upper);
    self->has_ground = lower.e[0] <= upper.e[0];
    self->ground.focus = tc_metres(tc_xyz_add(lower, upper)) / 2;
    self->ground.radius =
        tc_most(self->has_ground ? tc_length(tc_metres(tc_xyz_sub(upper, lower))) / 2 : 0, least_ground_radius);
}

static tc_status add_tools(tc_scenery *self, const tc_replay_moment *moment, tc_error *error) {
    const tc_sim *sim = moment->sim;
    if (!self->has_ground) find_ground(self, sim);
    for (int32_t i = 0; i < sim->tool_count; i++) {
        if (sim->tools[i].is_removed) continue;
        tc_tool_state tool = sim->tools[i];
        const tc_axes axes = tc_axes_of(&tool.placement);
        tool.placement = tool.target = (tc_placement){.rotation = {{TC_ONE(TC_UNIT_BITS)}}};
        const tc_trail trail = {.heading = tc_onto_axes(&axes, moment->renderer->trails[i].heading)};
        const tc_camera ground = {.focus = tc_onto_axes(&axes, self->ground.focus - axes.origin),
                                  .radius = self->ground.radius};
        TC_TRY(begin_figure(self, TC_FIGURE_TOOL, i, sim->tools[i].name, error));
        TC_TRY(end_figure(self, tc_stage_instrument(&self->stage, &tool, &trail, &ground, error)));
    }
    return TC_OK;
}

// A ring at each particle of a run of segments, and one more at each end to close it.
static tc_status add_run(tc_stage *stage, const tc_fabric *fabric, tc_range run, tc_float3 *points, float *radii,
                         tc_error *error) {
    const tc_segment *segments = fabric->segments.items + run.first;
    const int32_t count = run.end - run.first + 1, first_vertex = stage->vertices.count;
    const bool is_steel = tc_is_steel(fabric, run.first);
    for (int32_t i = 0; i < count; i++) {
        const int64_t particle = segments[tc_max(i - 1, 0)].ends[i > 0];
        points[i] = tc_particle_place(fabric, particle);
        radii[i] = tc_particle_radius(fabric, particle);
    }
    if (segments[0].ends[0] < fabric->needle.rigid) radii[0] = is_steel ? needle_point * radii[0] : radii[1];
    TC_TRY(tc_add_tube(stage, is_steel ? tc_polished : tc_face_of_fabric(fabric), points, radii, count, TUBE_SIDES,
                       error));
    for (int32_t i = first_vertex; i < stage->vertices.count; i++) {
        const int64_t ring = tc_clamp((i - first_vertex) / TUBE_SIDES - 1, 0, count - 1);
        stage->vertices.items[i].value = (float)segments[tc_max(ring - 1, 0)].ends[ring > 0];
    }
    return TC_OK;
}

static tc_status add_strand(tc_stage *stage, const tc_fabric *fabric, tc_error *error) {
    tc_float3 *points = calloc((size_t)fabric->segments.count + 1, sizeof *points);
    float *radii = calloc((size_t)fabric->segments.count + 1, sizeof *radii);
    tc_status status = points && radii ? TC_OK : TC_NO_MEMORY(error);
    for (tc_range run = {0}; run.first < fabric->segments.count && status == TC_OK; run.first = run.end) {
        run.end = tc_end_of_run(fabric, run.first);
        status = add_run(stage, fabric, run, points, radii, error);
    }
    free(points);
    free(radii);
    return status;
}

static tc_status add_fabrics(tc_scenery *self, const tc_sim *sim, tc_error *error) {
    TC_EACH_FABRIC(fabric, sim) {
        const bool is_cloth = tc_is_cloth(fabric);
        TC_TRY(begin_figure(self, is_cloth ? TC_FIGURE_CLOTH : TC_FIGURE_STRAND, fabric->index, fabric->name, error));
        TC_TRY(end_figure(self, (is_cloth ? tc_stage_cloth : add_strand)(&self->stage, fabric, error)));
    }
    return TC_OK;
}

tc_status tc_set_scenery(tc_scenery *scenery, const tc_replay_moment *moment, tc_scene_part part, tc_error *error) {
    scenery->figures.count = scenery->stage.vertices.count = scenery->stage.faces.count = 0;
    scenery->stage.lines.count = 0;
    if (part == TC_PART_SURFACE) return add_bodies(scenery, moment, error);
    if (part == TC_PART_FABRICS) return add_fabrics(scenery, moment->sim, error);
    TC_TRY(add_stitches(scenery, moment, error));
    return add_tools(scenery, moment, error);
}

void tc_scenery_free(tc_scenery *scenery) {
    tc_stage_free(&scenery->stage);
    free(scenery->figures.items);
}
