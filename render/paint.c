#include "render/paint.h"

#include <stdatomic.h>

enum { SRGB_STEPS = 8192 };

typedef struct painting {
    const tc_studio *studio;
    const tc_image *image;
    tc_projection projection;
    tc_shadows shadows;
    uint8_t srgb[SRGB_STEPS + 1];
    atomic_bool lacks_memory;
} painting;

static bool are_one_surface(const painting *self, const tc_canvas *faces, size_t first, size_t second) {
    if (faces->ids[first] == 0 || faces->ids[second] == 0) return faces->ids[first] == faces->ids[second];
    const tc_stage *stage = self->projection.stage;
    const tc_face *a = &stage->faces.items[faces->ids[first] - 1], *b = &stage->faces.items[faces->ids[second] - 1];
    if (a->spans_regions || b->spans_regions) return false;
    if (a == b) return true;
    // A reflection in steel changes too fast to share.
    if (a->finish != b->finish || a->finish == TC_FINISH_STEEL || a->body != b->body || a->is_wall != b->is_wall ||
        tc_dot(a->colour - b->colour, a->colour - b->colour) > 0)
        return false;
    const float step = fabsf(faces->nearness[first] - faces->nearness[second]) * self->studio->camera->focal;
    return step < 4 * faces->nearness[first] &&
           tc_dot(stage->vertices.items[a->vertex[0]].normal, stage->vertices.items[b->vertex[0]].normal) > 0.9F;
}

static void shade_samples(const painting *self, const tc_band *band, int x, int y, tc_float3 colours[TC_SAMPLES]) {
    const tc_float3 background = tc_background_at(self->studio, x, y);
    struct {
        size_t index;
        tc_float3 colour;
    } shaded[TC_SAMPLES];
    int count = 0;
    for (int sample = 0; sample < TC_SAMPLES; sample++) {
        const size_t index = tc_sample_index(&band->faces, sample, x, y);
        int match = 0;
        while (match < count && !are_one_surface(self, &band->faces, shaded[match].index, index)) match++;
        if (match == count) {
            shaded[count].index = index;
            shaded[count++].colour = background;
            if (band->faces.ids[index] != 0) {
                const tc_hit hit = tc_hit_at(&self->projection, band, sample, x, y);
                shaded[match].colour = tc_shade(self->studio, &hit, tc_region_of_hit(self->studio, &hit),
                                                tc_exposure_at(&self->shadows, &hit, x, y), background);
            }
        }
        colours[sample] = shaded[match].colour;
    }
}

static void paint_pixel(const painting *self, const tc_band *band, int x, int y) {
    tc_float3 colours[TC_SAMPLES], sum = {0};
    shade_samples(self, band, x, y, colours);
    for (int sample = 0; sample < TC_SAMPLES; sample++) {
        const int32_t id = band->lines.ids[tc_sample_index(&band->lines, sample, x, y)];
        const tc_line *line = id == 0 ? NULL : &self->projection.stage->lines.items[abs(id) - 1];
        sum += line ? tc_mix(colours[sample], line->colour, id > 0 ? line->opacity : line->hidden_opacity)
                    : colours[sample];
    }
    uint8_t *pixel = self->image->pixels[y * self->image->width + x];
    for (int i = 0; i < 3; i++) pixel[i] = self->srgb[(int)(tc_unit_clamp(sum[i] / TC_SAMPLES) * SRGB_STEPS)];
}

static void paint_band(void *context, int32_t index) {
    painting *self = context;
    tc_band band;
    if (!tc_scan_band(&self->projection, index, TC_SAMPLES, &band)) {
        self->lacks_memory = true;
        return;
    }
    tc_scan_lines(&self->projection, &band);
    for (int y = band.faces.top; y < band.faces.top + band.faces.rows; y++)
        for (int x = 0; x < band.faces.width; x++) paint_pixel(self, &band, x, y);
    tc_band_free(&band);
}

tc_status tc_paint(const tc_stage *stage, const tc_studio *studio, tc_pool *pool, const tc_image *image,
                   tc_error *error) {
    painting self = {.studio = studio, .image = image};
    for (int i = 0; i <= SRGB_STEPS; i++)
        self.srgb[i] = (uint8_t)lroundf(255 * tc_srgb_of_linear(((float)i + 0.5F) / SRGB_STEPS));
    tc_status status = tc_project_stage(stage, studio->camera, &self.projection, error);
    if (status == TC_OK) status = tc_cast_shadows(&self.projection, studio->key, pool, &self.shadows, error);
    if (status == TC_OK) tc_pool_run(pool, self.projection.bands, paint_band, &self);
    free(self.shadows.pixels);
    tc_projection_free(&self.projection);
    return self.lacks_memory ? TC_NO_MEMORY(error) : status;
}
