#include "render/light/shading.h"

#include "engine/materials/regions.h"
#include "render/light/textures.h"

static const tc_float3 key_colour = {1, 0.96F, 0.9F}, fill_colour = {0.95F, 0.94F, 1}, rim_colour = {0.9F, 0.95F, 1};

// Nearly as far under the horizon as the eye is over it, which is where an upright face looks for its reflection.
static tc_float3 low_lamp(const tc_camera *camera, float right, float back) {
    const tc_float3 zenith = {0, 1, 0}, level = camera->axes.x * right + tc_cross(camera->axes.x, zenith) * back;
    const float drop = 0.85F * camera->axes.z[1];
    return tc_direction(level * sqrtf(1 - drop * drop) - zenith * drop);
}

tc_status tc_light_studio(const tc_sim *sim, const tc_view *view, const tc_camera *camera, const float range[2],
                          tc_studio *studio, tc_error *error) {
    const bool is_dark = view->background == TC_BACKGROUND_DARK;
    *studio =
        (tc_studio){.sim = sim,
                    .camera = camera,
                    .range = {range[0], range[1]},
                    .key = tc_direction(tc_along_axes(&camera->axes, (tc_float3){-0.5F, 0.6F, 0.62F})),
                    .fill = tc_direction(tc_along_axes(&camera->axes, (tc_float3){0.8F, 0.05F, 0.6F})),
                    .rim = tc_direction(tc_along_axes(&camera->axes, (tc_float3){0.36F, 0.82F, -0.44F})),
                    .low = {low_lamp(camera, -0.77F, 0.63F), low_lamp(camera, 0.98F, 0.18F)},
                    .background = {tc_colour(is_dark ? 0x3B4E58 : 0xF6F7F8), tc_colour(is_dark ? 0x182229 : 0xE2E6EA)},
                    .looks = calloc((size_t)sim->body_count + 1, sizeof *studio->looks)};
    if (!studio->looks) return TC_NO_MEMORY(error);
    for (int32_t body = 0; body < sim->body_count; body++)
        for (int32_t region = 0; region < sim->bodies[body]->regions.count; region++)
            studio->looks[body][region] = tc_region_look(sim->bodies[body], region);
    return TC_OK;
}

tc_float3 tc_background_at(const tc_studio *studio, int x, int y) {
    const float across = (float)x / (float)studio->camera->width - 0.5F;
    const float down = (float)y / (float)studio->camera->height - 0.55F;
    const float glow = 1 - tc_unit_clamp(1.8F * (across * across + down * down));
    return tc_mix(studio->background[1], studio->background[0], glow * glow);
}

int32_t tc_region_of_hit(const tc_studio *studio, const tc_hit *hit) {
    if (hit->face->finish != TC_FINISH_TISSUE) return 0;
    const tc_body *body = studio->sim->bodies[hit->face->body];
    const tc_float3 rest = hit->at.rest * (float)TC_VOXEL_SIDE;
    if (body->regions.count < 2) return 0;
    return tc_region_at(body, tc_xyz_of((int64_t)rest[0], (int64_t)rest[1], (int64_t)rest[2]));
}

// Light goes some way round a translucent body.
static float wrapped(tc_float3 normal, tc_float3 lamp, float wrap) {
    return tc_most(tc_dot(normal, lamp) + wrap, 0) / (1 + wrap);
}

// A lamp's reflection: one at its middle, and a quarter where the cosine has fallen by `spread`.
static float gleam(tc_float3 reflection, tc_float3 lamp, float spread) {
    const float root = spread / (spread + 1 - tc_dot(reflection, lamp));
    return root * root;
}

// In a wet film it has no haze round it: it is gone where the cosine has fallen by `spread`.
static float glint(tc_float3 reflection, tc_float3 lamp, float spread) {
    const float near = tc_most(1 - (1 - tc_dot(reflection, lamp)) / spread, 0), squared = near * near;
    return squared * (0.25F + 0.75F * squared * squared);
}

// The room is not far off, so even a flat face reflects a different part of it at each place.
static tc_float3 reflect(const tc_studio *studio, const tc_hit *hit, tc_float3 normal) {
    const tc_float3 offset = (hit->at.position - studio->camera->focus) / studio->camera->radius;
    return tc_direction(normal * (2 * tc_dot(normal, hit->to_eye)) - hit->to_eye +
                        offset * (0.25F / tc_most(tc_length(offset), 1)));
}

// What an exposure leaves, given that hollows are filled by light that has bounced off the same colour.
static tc_float3 with_bounce(float exposure, tc_float3 tint) { return exposure + (1 - exposure) * tint; }

static tc_float3 diffuse_light(const tc_studio *studio, tc_float3 normal, tc_exposure exposure, tc_float3 tint) {
    const float overhead = 0.5F + 0.5F * tc_dot(normal, studio->camera->axes.y);
    const tc_float3 ambient =
        fill_colour * (0.13F + 0.17F * overhead + 0.33F * wrapped(normal, studio->fill, 0.2F)) +
        rim_colour * (0.14F * wrapped(normal, studio->rim, 0) + 0.28F * wrapped(normal, studio->low[0], 0) +
                      0.2F * wrapped(normal, studio->low[1], 0));
    const tc_float3 key = key_colour * (0.72F * wrapped(normal, studio->key, 0.12F));
    // Deeper than is true, so that a wound reads as one.
    return ambient * with_bounce(exposure.sky * (0.5F + 0.5F * exposure.sky), tint * 0.35F) +
           key * (0.55F + 0.45F * exposure.sky) * with_bounce(exposure.key, tint * 0.16F);
}

static tc_float3 shade_tissue(const tc_studio *studio, const tc_hit *hit, int32_t region, tc_exposure exposure) {
    const float voxel = tc_float_of(studio->sim->bodies[hit->face->body]->voxel, TC_LENGTH_BITS);
    const tc_coat coat =
        tc_tissue_coat(&studio->looks[hit->face->body][region], hit->face->is_wall, hit->at.rest * voxel, hit->pixel);
    const tc_float3 bump = tc_across(coat.bump, hit->at.normal), normal = tc_direction(hit->at.normal + bump);
    const tc_float3 squared = coat.colour * coat.colour, tint = squared / tc_most(tc_length(squared), 1e-6F);
    // Light that has been under the surface shows less of its bumps.
    const tc_float3 body = coat.colour * diffuse_light(studio, hit->at.normal + bump * 0.6F, exposure, tint);

    const tc_float3 reflection = reflect(studio, hit, normal);
    const float grazing = 1 - tc_unit_clamp(tc_dot(normal, hit->to_eye)), grazing_squared = grazing * grazing;
    const float fresnel = 0.03F + 0.3F * grazing_squared * grazing_squared * grazing;
    const float wet = coat.wetness, key = 26 * wet * glint(reflection, studio->key, 0.05F);
    const float others = 9 * glint(reflection, studio->rim, 0.06F) + 7 * glint(reflection, studio->fill, 0.03F) +
                         6 * glint(reflection, studio->low[0], 0.024F) +
                         2.5F * glint(reflection, studio->low[1], 0.024F);
    const float sheen = 0.8F * gleam(reflection, studio->rim, 0.16F) + 0.5F * gleam(reflection, studio->low[0], 0.06F);
    const tc_float3 lamps = key_colour * ((key + 1.5F * gleam(reflection, studio->key, 0.12F)) * exposure.key) +
                            rim_colour * ((wet * others + sheen + 0.06F) * exposure.sky);
    return body + lamps * fresnel;
}

// Metal shows only what it reflects: here a bright ceiling, a dark horizon, a lit table, and the lamps.
static tc_float3 shade_steel(const tc_studio *studio, const tc_hit *hit, tc_exposure exposure) {
    const tc_float3 reflection = reflect(studio, hit, hit->at.normal);
    const float height = tc_dot(reflection, studio->camera->axes.y);
    const float walls = 0.04F + 0.5F * tc_ease(-0.2F, 0.5F, height) + 0.42F * tc_ease(-0.3F, -0.95F, height);
    const float lamps = gleam(reflection, studio->fill, 0.06F) + gleam(reflection, studio->rim, 0.08F) +
                        0.6F * (gleam(reflection, studio->low[0], 0.07F) + gleam(reflection, studio->low[1], 0.07F));
    const tc_float3 key = key_colour * (2.5F * gleam(reflection, studio->key, 0.05F) * exposure.key);
    const tc_float3 satin = diffuse_light(studio, hit->at.normal, exposure, tc_all(0.3F)) * 0.12F;
    return hit->face->colour * (rim_colour * ((walls + lamps) * (0.3F + 0.7F * exposure.sky)) + key + satin);
}

// Lit evenly, so that it can be matched to the legend.
static tc_float3 shade_plain(const tc_studio *studio, const tc_hit *hit, tc_float3 colour, tc_exposure exposure) {
    const tc_float3 light = diffuse_light(studio, hit->at.normal, exposure, tc_all(0.5F));
    return colour * (0.2F + 0.85F * light[1]) +
           0.06F * exposure.key * gleam(reflect(studio, hit, hit->at.normal), studio->key, 0.06F);
}

// It darkens as it turns from the eye, and has a broad sheen, or the folds of a sheet of one colour would not show.
static tc_float3 shade_satin(const tc_studio *studio, const tc_hit *hit, tc_exposure exposure) {
    const tc_float3 normal = hit->at.normal, reflection = reflect(studio, hit, normal);
    const float facing = 0.45F + 0.55F * tc_unit_clamp(tc_dot(normal, hit->to_eye));
    const float sheen = 0.14F * exposure.key * gleam(reflection, studio->key, 0.1F) +
                        0.06F * exposure.sky * gleam(reflection, studio->rim, 0.12F);
    return hit->face->colour * diffuse_light(studio, normal, exposure, hit->face->colour) * facing + sheen;
}

static tc_float3 shade_ground(const tc_hit *hit, tc_exposure exposure, tc_float3 background) {
    const float presence = 1 - tc_ease(0.15F, 1, tc_length(hit->at.rest));
    const float light = (0.2F + 0.8F * exposure.sky) * (0.55F + 0.45F * exposure.key);
    const tc_float3 colour =
        hit->face->finish == TC_FINISH_FLOOR ? tc_mix(background, hit->face->colour, 0.3F) : background;
    return tc_mix(background, colour * light, presence);
}

// Bright colours run smoothly into white.
static tc_float3 compress(tc_float3 colour) {
    const float knee = 0.7F;
    for (int i = 0; i < 3; i++) {
        const float excess = colour[i] - knee;
        if (excess > 0) colour[i] = knee + (1 - knee) * excess / (excess + 1 - knee);
    }
    return colour;
}

tc_float3 tc_shade(const tc_studio *studio, const tc_hit *hit, int32_t region, tc_exposure exposure,
                   tc_float3 background) {
    switch (hit->face->finish) {
    case TC_FINISH_TISSUE:
        return compress(shade_tissue(studio, hit, region, exposure));
    case TC_FINISH_STEEL:
        return compress(shade_steel(studio, hit, exposure));
    case TC_FINISH_SATIN:
        return compress(shade_satin(studio, hit, exposure));
    case TC_FINISH_PLAIN:
        return shade_plain(studio, hit, hit->face->colour, exposure);
    case TC_FINISH_FIELD: {
        const float part = (hit->at.value - studio->range[0]) / (studio->range[1] - studio->range[0]);
        return shade_plain(studio, hit, tc_ramp_colour(part), exposure);
    }
    default:
        return shade_ground(hit, exposure, background);
    }
}
