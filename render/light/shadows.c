#include "render/light/shadows.h"

#include <stdatomic.h>

enum { SKY_MAPS = 32, SKY_MAP_SIDE = 384, KEY_MAP_SIDE = 1024, SKY_TAPS = 8, KEY_TAPS = 8 };
enum { PATTERN_SIDE = 4, PATTERNS = PATTERN_SIDE * PATTERN_SIDE, DISC_POINTS = PATTERNS * KEY_TAPS };

static const float golden_angle = 2.39996323F;
// The tangents of half the angle that each light spans.
static const float key_softness = 0.13F, sky_softness = 0.35F;

// Heights toward a light, over a square that faces it. Its unit is its own texel.
typedef struct height_map {
    tc_axes axes;
    int side;
    float scale;
    float *heights;
} height_map;

typedef struct casting {
    const tc_projection *projection;
    tc_shadows *shadows;
    height_map maps[1 + SKY_MAPS]; // The key light's is first.
    float disc[DISC_POINTS][2];
    atomic_bool lacks_memory;
} casting;

static height_map plan_map(const tc_camera *camera, tc_float3 toward, int side, float radii) {
    const tc_float3 x = tc_any_across(toward);
    return (height_map){
        {camera->focus, x, tc_cross(toward, x), toward}, side, (float)side / (2 * radii * camera->radius), NULL};
}

static tc_float3 place_on_map(const height_map *map, tc_float3 position) {
    const float middle = 0.5F * (float)map->side;
    return tc_onto_axes(&map->axes, position - map->axes.origin) * map->scale + (tc_float3){middle, middle, 0};
}

static void draw_map(void *context, int32_t index) {
    static const float middle[1][2] = {{0.5F, 0.5F}};
    casting *self = context;
    const tc_stage *stage = self->projection->stage;
    height_map *map = &self->maps[index];
    map->heights = malloc((size_t)map->side * (size_t)map->side * sizeof *map->heights);
    tc_float3 *places = calloc((size_t)stage->vertices.count + 1, sizeof *places);
    if (map->heights && places) {
        const tc_canvas canvas = {map->side, 0, map->side, 1, middle, map->heights, NULL};
        for (int i = 0; i < map->side * map->side; i++) map->heights[i] = -INFINITY;
        for (int32_t i = 0; i < stage->vertices.count; i++)
            places[i] = place_on_map(map, stage->vertices.items[i].position);
        TC_EACH(const tc_face, face, stage->faces) {
            if (face->finish >= TC_FINISH_FLOOR || (face->is_slender && index > 0)) continue;
            const tc_float3 a = places[face->vertex[0]], b = places[face->vertex[1]], c = places[face->vertex[2]];
            if (tc_cross(b - a, c - a)[2] > 0) tc_scan_triangle(&canvas, a, b, c, 0);
        }
    } else {
        self->lacks_memory = true;
    }
    free(places);
}

static float height_at(const height_map *map, float x, float y) {
    if (!(x >= 0 && y >= 0 && x < (float)map->side && y < (float)map->side)) return -INFINITY;
    return map->heights[(int)y * map->side + (int)x];
}

// An instrument can run off a map, and its shadow must not end in a straight line there.
static float strength_at(const height_map *map, tc_float3 place, float full_within) {
    const float x = 2 * place[0] / (float)map->side - 1, y = 2 * place[1] / (float)map->side - 1;
    return 1 - tc_ease(full_within * full_within, 1, x * x + y * y);
}

// Each map stands for a patch of sky, so a tap strays in proportion to how far off the shadow's cause may be. Otherwise
// there would be one crisp shadow for each map.
static bool is_hidden_from(const height_map *map, tc_float3 place, const float jitter[2], bool is_ground) {
    const float distance = is_ground ? tc_most(-place[2], 0) : height_at(map, place[0], place[1]) - place[2];
    if (distance < 0.5F && !is_ground) return false;
    const float stray = 1 + sky_softness * distance;
    return height_at(map, place[0] + jitter[0] * stray, place[1] + jitter[1] * stray) > place[2] + 0.5F;
}

static float sky_exposure(const casting *self, const tc_hit *hit, int pattern) {
    enum { SETS = SKY_MAPS / SKY_TAPS };
    const tc_float3 start = hit->at.position + hit->at.normal * (2 / self->maps[1].scale);
    const int row = pattern / PATTERN_SIDE, set = (pattern + 2 * row) % SETS;
    float total = 1e-6F, hidden = 0;
    for (int tap = 0; tap < SKY_TAPS; tap++) {
        const height_map *map = &self->maps[1 + tap * SETS + set];
        const float weight = tc_dot(hit->at.normal, map->axes.z);
        if (weight <= 0) continue;
        total += weight;
        const tc_float3 place = place_on_map(map, start);
        const float *jitter = self->disc[row * SKY_MAPS + tap * SETS + set];
        if (is_hidden_from(map, place, jitter, hit->face->finish >= TC_FINISH_FLOOR))
            hidden += weight * strength_at(map, place, 0.85F);
    }
    return 1 - hidden / total;
}

// The share of taps within `radius` that are in shadow, and the mean distance to what casts it.
static float find_blockers(const casting *self, tc_float3 place, tc_float3 slope, float radius, int pattern,
                           float *distance) {
    int count = 0;
    float sum = 0;
    for (int tap = 0; tap < KEY_TAPS; tap++) {
        const float *point = self->disc[tap * PATTERNS + (pattern + 5 * tap) % PATTERNS];
        const float x = point[0] * radius, y = point[1] * radius;
        const float above = height_at(&self->maps[0], place[0] + x, place[1] + y) - place[2];
        // Neither the surface's own slope nor a gentle curve in it is a shadow.
        if (above <= tc_most(slope[0] * x + slope[1] * y, 0) + 1 + 0.3F * radius) continue;
        count++;
        sum += above;
    }
    *distance = count > 0 ? sum / (float)count : 0;
    return (float)count / KEY_TAPS;
}

// A shadow is sharp near what casts it, and softer with distance.
static float key_exposure(const casting *self, const tc_hit *hit, int pattern) {
    const height_map *map = &self->maps[0];
    const tc_float3 place = place_on_map(map, hit->at.position + hit->at.normal * (2 / map->scale));
    const float strength = strength_at(map, place, 0.6F), widest = 0.03F * KEY_MAP_SIDE;
    if (strength == 0) return 1;
    const tc_float3 normal = tc_onto_axes(&map->axes, hit->at.normal), slope = -normal / tc_most(normal[2], 0.2F);
    float distance = height_at(map, place[0], place[1]) - place[2];
    if (distance < 2 && find_blockers(self, place, slope, widest, pattern, &distance) == 0) return 1;
    const float radius = tc_least(1.5F + distance * key_softness, widest);
    return 1 - strength * find_blockers(self, place, slope, radius, pattern, &distance);
}

static void expose_band(void *context, int32_t index) {
    casting *self = context;
    const tc_camera *camera = self->projection->camera;
    tc_band band;
    if (!tc_scan_band(self->projection, index, 1, &band)) {
        self->lacks_memory = true;
        return;
    }
    for (int y = band.faces.top; y < band.faces.top + band.faces.rows; y++)
        for (int x = 0; x < camera->width; x++) {
            if (band.faces.ids[tc_sample_index(&band.faces, 0, x, y)] == 0) continue;
            const tc_hit hit = tc_hit_at(self->projection, &band, 0, x, y);
            const int pattern = y % PATTERN_SIDE * PATTERN_SIDE + x % PATTERN_SIDE;
            self->shadows->pixels[y * camera->width + x] =
                (tc_shadow_sample){hit.at.normal,
                                   {sky_exposure(self, &hit, pattern), key_exposure(self, &hit, pattern)},
                                   tc_dot(hit.at.normal, hit.at.position - camera->axes.origin)};
        }
    tc_band_free(&band);
}

tc_status tc_cast_shadows(const tc_projection *projection, tc_float3 key, tc_pool *pool, tc_shadows *shadows,
                          tc_error *error) {
    const tc_camera *camera = projection->camera;
    *shadows = (tc_shadows){camera, calloc((size_t)camera->width * (size_t)camera->height, sizeof *shadows->pixels)};
    if (!shadows->pixels) return TC_NO_MEMORY(error);
    casting self = {.projection = projection, .shadows = shadows, .maps = {plan_map(camera, key, KEY_MAP_SIDE, 1.7F)}};
    // Both spirals spread their points evenly.
    for (int i = 0; i < SKY_MAPS; i++) {
        const float y = 1 - (2 * (float)i + 1) / SKY_MAPS, ring = sqrtf(1 - y * y), angle = golden_angle * (float)i;
        self.maps[1 + i] = plan_map(camera, (tc_float3){ring * cosf(angle), y, ring * sinf(angle)}, SKY_MAP_SIDE, 1.2F);
    }
    for (int i = 0; i < DISC_POINTS; i++) {
        const float ring = sqrtf(((float)i + 0.5F) / DISC_POINTS);
        self.disc[i][0] = ring * cosf(golden_angle * (float)i);
        self.disc[i][1] = ring * sinf(golden_angle * (float)i);
    }
    tc_pool_run(pool, 1 + SKY_MAPS, draw_map, &self);
    if (!self.lacks_memory) tc_pool_run(pool, projection->bands, expose_band, &self);
    for (int i = 0; i <= SKY_MAPS; i++) free(self.maps[i].heights);
    return self.lacks_memory ? TC_NO_MEMORY(error) : TC_OK;
}

tc_exposure tc_exposure_at(const tc_shadows *shadows, const tc_hit *hit, int x, int y) {
    const tc_camera *camera = shadows->camera;
    const tc_float3 from_eye = hit->at.position - camera->axes.origin;
    const int left = (int)tc_clamp(x - 1, 0, camera->width - PATTERN_SIDE);
    const int top = (int)tc_clamp(y - 1, 0, camera->height - PATTERN_SIDE);
    // A sliver that no pixel's sample fell on is most likely lit, unless it is the wall of a crack.
    float count = 0.01F, sky = hit->face->is_wall ? 0.4F * count : count, key = sky;
    for (int row = top; row < top + PATTERN_SIDE; row++)
        for (int column = left; column < left + PATTERN_SIDE; column++) {
            const tc_shadow_sample *sample = &shadows->pixels[row * camera->width + column];
            if (tc_dot(sample->normal, hit->at.normal) < 0.6F ||
                fabsf(tc_dot(sample->normal, from_eye) - sample->height) > 4 * hit->pixel)
                continue;
            count++;
            sky += sample->exposure.sky;
            key += sample->exposure.key;
        }
    return (tc_exposure){sky / count, key / count};
}
