#include "render/raster/band.h"

// One in each of eight rows and columns, nearest to the middle first.
static const float sample_offsets[TC_SAMPLES][2] = {{0.5625F, 0.3125F}, {0.4375F, 0.6875F}, {0.8125F, 0.5625F},
                                                    {0.3125F, 0.1875F}, {0.1875F, 0.8125F}, {0.0625F, 0.4375F},
                                                    {0.6875F, 0.9375F}, {0.9375F, 0.0625F}};

static tc_band_range bands_between(const tc_projection *projection, float top, float bottom) {
    return (tc_band_range){(int16_t)tc_ceiling_within(top / TC_BAND_ROWS - 1, 0, projection->bands),
                           (int16_t)tc_ceiling_within(bottom / TC_BAND_ROWS, 0, projection->bands)};
}

static tc_band_range bands_of_face(const tc_projection *projection, const tc_face *face) {
    const tc_vertex *first = &projection->stage->vertices.items[face->vertex[0]];
    if (face->finish >= TC_FINISH_FLOOR &&
        tc_dot(first->normal, projection->camera->axes.origin - first->position) <= 0)
        return (tc_band_range){0};
    float top = INFINITY, bottom = -INFINITY;
    int seen = 0;
    for (int i = 0; i < 3; i++) {
        const tc_float3 corner = projection->vertices[face->vertex[i]];
        seen += corner[2] > 0;
        top = tc_least(corner[1], top);
        bottom = tc_most(corner[1], bottom);
    }
    if (seen == 3) return bands_between(projection, top, bottom);
    return (tc_band_range){0, (int16_t)(seen > 0 ? projection->bands : 0)};
}

static float half_width(const tc_camera *camera, const tc_line *line) {
    return tc_most(line->width * camera->pen, 0.8F) / 2;
}

static tc_band_range project_line(const tc_projection *projection, const tc_line *line, tc_float3 ends[2]) {
    const tc_camera *camera = projection->camera;
    const bool sees_from = tc_depth_of(camera, line->from) >= camera->near;
    const bool sees_to = tc_depth_of(camera, line->to) >= camera->near;
    if (!sees_from && !sees_to) return (tc_band_range){0};
    ends[0] = tc_project(camera, sees_from ? line->from : tc_near_crossing(camera, line->to, line->from));
    ends[1] = tc_project(camera, sees_to ? line->to : tc_near_crossing(camera, line->from, line->to));
    const float radius = half_width(camera, line);
    return bands_between(projection, tc_least(ends[0][1], ends[1][1]) - radius,
                         tc_most(ends[0][1], ends[1][1]) + radius);
}

tc_status tc_project_stage(const tc_stage *stage, const tc_camera *camera, tc_projection *projection, tc_error *error) {
    *projection = (tc_projection){.stage = stage,
                                  .camera = camera,
                                  .bands = (camera->height + TC_BAND_ROWS - 1) / TC_BAND_ROWS,
                                  .vertices = calloc((size_t)stage->vertices.count + 1, sizeof(tc_float3)),
                                  .line_ends = calloc((size_t)stage->lines.count + 1, sizeof(tc_float3[2])),
                                  .face_bands = calloc((size_t)stage->faces.count + 1, sizeof(tc_band_range)),
                                  .line_bands = calloc((size_t)stage->lines.count + 1, sizeof(tc_band_range))};
    if (!projection->vertices || !projection->line_ends || !projection->face_bands || !projection->line_bands)
        return TC_NO_MEMORY(error);
    for (int32_t i = 0; i < stage->vertices.count; i++) {
        const tc_float3 position = stage->vertices.items[i].position;
        if (tc_depth_of(camera, position) >= camera->near) projection->vertices[i] = tc_project(camera, position);
    }
    for (int32_t i = 0; i < stage->faces.count; i++)
        projection->face_bands[i] = bands_of_face(projection, &stage->faces.items[i]);
    for (int32_t i = 0; i < stage->lines.count; i++)
        projection->line_bands[i] = project_line(projection, &stage->lines.items[i], projection->line_ends[i]);
    return TC_OK;
}

void tc_projection_free(tc_projection *projection) {
    free(projection->vertices);
    free(projection->line_ends);
    free(projection->face_bands);
    free(projection->line_bands);
}

// Cuts off what is too close to draw, which leaves up to four corners.
static void scan_face(const tc_projection *projection, const tc_canvas *canvas, int32_t index) {
    const int32_t *vertex = projection->stage->faces.items[index].vertex;
    const tc_vertex *vertices = projection->stage->vertices.items;
    tc_float3 corners[6];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const int32_t here = vertex[i], next = vertex[(i + 1) % 3];
        const bool is_seen = projection->vertices[here][2] > 0;
        if (is_seen) corners[count++] = projection->vertices[here];
        if (is_seen == (projection->vertices[next][2] > 0)) continue;
        const tc_float3 seen = vertices[is_seen ? here : next].position;
        const tc_float3 unseen = vertices[is_seen ? next : here].position;
        corners[count++] = tc_project(projection->camera, tc_near_crossing(projection->camera, seen, unseen));
    }
    for (int i = 2; i < count; i++) tc_scan_triangle(canvas, corners[0], corners[i - 1], corners[i], index + 1);
}

static void scan_faces(const tc_projection *projection, int index, bool are_backdrop, const tc_canvas *canvas) {
    for (int32_t i = 0; i < projection->stage->faces.count; i++)
        if (index >= projection->face_bands[i].first && index < projection->face_bands[i].end &&
            (projection->stage->faces.items[i].finish == TC_FINISH_SHADOW) == are_backdrop)
            scan_face(projection, canvas, i);
}

bool tc_scan_band(const tc_projection *projection, int index, int samples, tc_band *band) {
    const tc_camera *camera = projection->camera;
    const int top = index * TC_BAND_ROWS, rows = (int)tc_min(TC_BAND_ROWS, camera->height - top);
    const size_t count = (size_t)samples * (size_t)rows * (size_t)camera->width;
    float *nearness = calloc(2 * count, sizeof *nearness);
    int32_t *ids = calloc(2 * count, sizeof *ids);
    band->faces = (tc_canvas){camera->width, top, rows, samples, sample_offsets, nearness, ids};
    if (!nearness || !ids) {
        tc_band_free(band);
        return false;
    }
    band->lines = (tc_canvas){camera->width, top, rows, samples, sample_offsets, nearness + count, ids + count};
    scan_faces(projection, index, false, &band->faces);
    // What only catches shadows must not hide a tool that reaches under it. It borrows the canvas of the lines.
    scan_faces(projection, index, true, &band->lines);
    for (size_t i = 0; i < count; i++) {
        if (ids[i] == 0) ids[i] = ids[count + i], nearness[i] = nearness[count + i];
        ids[count + i] = 0, nearness[count + i] = 0;
    }
    return true;
}

void tc_band_free(tc_band *band) {
    free(band->faces.nearness);
    free(band->faces.ids);
}

static void scan_line_in_pixel(const tc_projection *projection, tc_band *band, int32_t index, int x, int y) {
    const tc_line *line = &projection->stage->lines.items[index];
    const tc_float3 from = projection->line_ends[index][0], along = projection->line_ends[index][1] - from;
    const float radius = half_width(projection->camera, line);
    const float inverse_square = 1 / tc_most(along[0] * along[0] + along[1] * along[1], 1e-12F);
    // A line that lies on a face must win all across its width, even where the face slopes.
    const float lift = 1 + (3 * radius + 1) / projection->camera->focal;
    for (int sample = 0; sample < band->lines.samples; sample++) {
        const float dx = (float)x + sample_offsets[sample][0] - from[0];
        const float dy = (float)y + sample_offsets[sample][1] - from[1];
        const tc_float3 nearest = along * tc_unit_clamp((dx * along[0] + dy * along[1]) * inverse_square);
        if ((dx - nearest[0]) * (dx - nearest[0]) + (dy - nearest[1]) * (dy - nearest[1]) > radius * radius) continue;
        const size_t at = tc_sample_index(&band->lines, sample, x, y);
        const float nearness = (from[2] + nearest[2]) * lift;
        const bool is_hidden = nearness < band->faces.nearness[at];
        if (nearness <= band->lines.nearness[at] || (is_hidden && line->hidden_opacity == 0)) continue;
        band->lines.nearness[at] = nearness;
        band->lines.ids[at] = is_hidden ? -(index + 1) : index + 1;
    }
}

static void scan_line(const tc_projection *projection, tc_band *band, int32_t index) {
    const tc_float3 from = projection->line_ends[index][0], along = projection->line_ends[index][1] - from;
    const float reach = half_width(projection->camera, &projection->stage->lines.items[index]) + 0.5F;
    const float per_row = 1 / (fabsf(along[1]) > 1e-6F ? along[1] : 1e-6F);
    for (int y = band->lines.top; y < band->lines.top + band->lines.rows; y++) {
        const float middle = (float)y + 0.5F - from[1];
        if (middle < tc_least(along[1], 0) - reach || middle > tc_most(along[1], 0) + reach) continue;
        const float a = from[0] + along[0] * tc_unit_clamp((middle - reach) * per_row);
        const float b = from[0] + along[0] * tc_unit_clamp((middle + reach) * per_row);
        const int end = tc_ceiling_within(tc_most(a, b) + reach - 0.5F, 0, band->lines.width);
        for (int x = tc_ceiling_within(tc_least(a, b) - reach - 0.5F, 0, band->lines.width); x < end; x++)
            scan_line_in_pixel(projection, band, index, x, y);
    }
}

void tc_scan_lines(const tc_projection *projection, tc_band *band) {
    const int index = band->lines.top / TC_BAND_ROWS;
    for (int32_t i = 0; i < projection->stage->lines.count; i++)
        if (index >= projection->line_bands[i].first && index < projection->line_bands[i].end)
            scan_line(projection, band, i);
}

tc_hit tc_hit_at(const tc_projection *projection, const tc_band *band, int sample, int x, int y) {
    const tc_camera *camera = projection->camera;
    const size_t index = tc_sample_index(&band->faces, sample, x, y);
    const tc_face *face = &projection->stage->faces.items[band->faces.ids[index] - 1];
    const tc_vertex *vertices = projection->stage->vertices.items;
    const tc_vertex *a = &vertices[face->vertex[0]], *b = &vertices[face->vertex[1]], *c = &vertices[face->vertex[2]];
    const tc_float3 ray =
        tc_ray_through(camera, (float)x + sample_offsets[sample][0], (float)y + sample_offsets[sample][1]);
    const float depth = 1 / band->faces.nearness[index];
    const tc_float3 position = camera->axes.origin + ray * depth;

    // The clamps keep a sliver's rounding errors inside it.
    const tc_float3 ab = b->position - a->position, ac = c->position - a->position, offset = position - a->position;
    const tc_float3 plane = tc_cross(ab, ac), scaled = plane / tc_most(tc_dot(plane, plane), 1e-36F);
    const float u = tc_unit_clamp(tc_dot(tc_cross(offset, ac), scaled));
    const float v = tc_least(tc_unit_clamp(tc_dot(tc_cross(ab, offset), scaled)), 1 - u), w = 1 - u - v;
    tc_hit hit = {.face = face,
                  .at = {position, tc_direction(a->normal * w + b->normal * u + c->normal * v),
                         a->rest * w + b->rest * u + c->rest * v, a->value * w + b->value * u + c->value * v},
                  .to_eye = -tc_direction(ray),
                  .pixel = depth / camera->focal};
    // The inside of an open mesh. Along an outline, a smooth normal may lean away a little without being that.
    if (tc_dot(plane, ray) > 0 && tc_dot(hit.at.normal, hit.to_eye) < -0.1F) hit.at.normal = -hit.at.normal;
    return hit;
}
