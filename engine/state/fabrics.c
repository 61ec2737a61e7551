// Fabrics. A weave is made again from the particles, but for what tuning and stepping have since put in it.
#include "engine/fabrics/weave.h"
#include "engine/state/transfer.h"

#define RECORD tc_fabric
// All that is left of one that has been removed.
TC_RECORD_KIND(husk_kind, "fabric", "fabric", TC_NAME(name), TC_RANGED(kind, int64_t, TC_FABRIC_STRAND, TC_FABRIC_MESH),
               TC_WIDE_FLAG(is_removed));
// clang-format off
TC_RECORD_KIND(fabric_kind, "fabric.state", "fabric",
    TC_FABRIC_SETTING_FIELDS(TC_AS_COMMANDED, settings)
    TC_RANGED(first_particles, int64_t, 2, TC_MAX_PARTICLES), TC_WORDS(curves),
    TC_INDEX(root.tool, int64_t, -1, TC_OF_TOOLS), TC_WIDE_FLAG(root.is_in_tissue), TC_TIE_END(root.point),
    TC_PLACE(root.frame.origin), TC_ROTATION(root.frame.rotation),
    TC_PLACE(root.first_frame.origin), TC_ROTATION(root.first_frame.rotation),
    TC_WORDS(root.felt), TC_WORDS(root.moved), TC_WORDS(root.last_way), TC_WORDS(root.has_jumped),
    TC_RANGED(needle.rigid, int64_t, 0, TC_MAX_RIGID_PARTICLES), TC_COUNTER(needle.bites),
    TC_WIDE_FLAG(needle.is_inside), TC_WORDS(needle.tip_force), TC_TIE_END(needle.last_inside),
    TC_WIDE_FLAG(is_awake), TC_WIDE_FLAG(is_frozen), TC_COUNTER(quiet_steps), TC_WORDS(top_speed), TC_COUNTER(settling),
    TC_WORDS(allowance), TC_WORDS(touches), TC_WORDS(crossings), TC_WORDS(is_posing), TC_WORDS(is_sunken),
    TC_WORDS(has_new_tissue), TC_RANGED(haste, int64_t, 0, TC_ONE(32)), TC_COUNTER(tangled_steps),
    TC_PLACE(lower), TC_PLACE(upper), TC_WORDS(mass), TC_COUNTER(revision), TC_WORDS(traits_hash),
    TC_FLAG(warned_of_edge), TC_FLAG(warned_of_stretch), TC_FLAG(warned_of_folds));
#undef RECORD
#define RECORD tc_particle
TC_RECORD_KIND(particle_kind, "fabric.particles", "particle",
    TC_PLACE(position), TC_WORDS(velocity), TC_PLACE(pose), TC_PLACE(next_pose),
    TC_RANGED(made, int64_t, -TC_WORLD_EDGE, TC_WORLD_EDGE), TC_INDEX(original, int64_t, 0, TC_OF_PARTICLES),
    TC_RANGED(depth, int64_t, 0, TC_ONE(TC_DEPTH_BITS)),
    TC_RANGED(holder, int64_t, TC_HELD_BY_NOTHING, TC_HELD_BY_TOOL),
    TC_INDEX(tool, int64_t, -1, TC_OF_TOOLS), TC_WORDS(is_grasped), TC_PLACE(offset), TC_WORDS(strain),
    TC_WORDS(ballast), TC_WORDS(is_stray), TC_WORDS(own_traits), TC_WORDS(sunk), TC_WORDS(leaning));
// clang-format on
#undef RECORD
#define RECORD tc_traits
#define TRAIT(name, bits, least, most, usual) TC_RANGED(name, int64_t, least, most),
TC_RECORD_KIND(trait_kind, "fabric.traits", "particle", TC_TRAITS(TRAIT));
#undef RECORD
#define RECORD tc_segment
TC_RECORD_KIND(segment_kind, "fabric.segments", "segment", TC_INDEX(ends, int64_t, 0, TC_OF_PARTICLES),
               TC_WORDS(tension));
#undef RECORD
#define RECORD tc_triangle
TC_RECORD_KIND(triangle_kind, "fabric.triangles", "triangle", TC_INDEX(corners, int32_t, 0, TC_OF_PARTICLES),
               TC_RANGED(crossed, uint8_t, 0, 3), TC_RANGED(seams, uint8_t, 0, 7));
#undef RECORD
#define RECORD tc_eyelet
TC_RECORD_KIND(eyelet_kind, "fabric.eyelets", "eyelet", TC_TIE_END(point),
               TC_INDEX(particle, int64_t, -1, TC_OF_PARTICLES), TC_WORDS(along), TC_WORDS(slide), TC_WORDS(length),
               TC_WORDS(bite), TC_WORDS(is_locked), TC_WORDS(slack), TC_WORDS(force));
#undef RECORD
#define RECORD tc_weave
TC_RECORD_KIND(weave_kind, "fabric.weave", "fabric", TC_WORDS(neighbourhood), TC_WORDS(thickest), TC_WORDS(fold_rate),
               TC_FLAG(has_partial_inertia), TC_FLAG(feels_own_wind), TC_WORDS(travel), TC_WORDS(shear_travel),
               TC_WORDS(grain), TC_WORDS(voxel), TC_WORDS(bodies), TC_WORDS(tools));
#undef RECORD
#define RECORD tc_link
TC_RECORD_KIND(link_kind, "fabric.links", "link", TC_PLACE(length));
#undef RECORD

TC_VALUE_KIND(mass_kind, "fabric.masses", "particle", int64_t, 1, INT64_MIN, INT64_MAX, TC_UNBOUND);
TC_VALUE_KIND(strain_kind, "fabric.strains", "particle", int64_t, 1, INT64_MIN, INT64_MAX, TC_UNBOUND);

static bool is_well_formed(const tc_sim *sim, const tc_fabric *fabric) {
    bool is_sound = fabric->traits.count == fabric->particles.count && fabric->settings.anchor < sim->tool_count &&
                    tc_max(fabric->first_particles, fabric->needle.rigid) <= fabric->particles.count;
    TC_EACH(const tc_particle, particle, fabric->particles)
        is_sound &= particle->original < fabric->first_particles &&
                    (particle->holder != TC_HELD_BY_TOOL || particle->tool >= 0);
    TC_EACH(const tc_segment, segment, fabric->segments) is_sound &= segment->ends[0] != segment->ends[1];
    TC_EACH(const tc_triangle, triangle, fabric->triangles)
        for (int i = 0; i < 3; i++) is_sound &= triangle->corners[i] != triangle->corners[(i + 1) % 3];
    return is_sound;
}

static tc_status weave_again(const tc_transfer *self, tc_fabric *fabric) {
    if (!is_well_formed(self->sim, fabric)) return tc_impossible(self, "fabrics");
    if (fabric->root.is_in_tissue) TC_TRY(tc_check_loaded_end(self, &fabric->root.point));
    TC_EACH(const tc_eyelet, eyelet, fabric->eyelets) TC_TRY(tc_check_loaded_end(self, &eyelet->point));
    const int64_t revision = fabric->revision;
    const tc_status status = tc_weave_fabric(fabric, self->error);
    fabric->revision = revision;
    return status == TC_BAD_INPUT ? tc_impossible(self, "fabrics") : status;
}

static tc_status transfer_fabric(tc_transfer *self, tc_fabric *fabric) {
    TC_TRY(tc_transfer_records(self, &husk_kind, fabric, 1));
    if (fabric->is_removed) return TC_OK;
    if (self->source) self->bounds[TC_OF_PARTICLES] = tc_count_records(self, &particle_kind);
    TC_TRY(TC_TRANSFER_LIST(self, particle_kind, fabric->particles, TC_MAX_PARTICLES));
    TC_TRY(tc_transfer_records(self, &fabric_kind, fabric, 1));
    TC_TRY(TC_TRANSFER_LIST(self, trait_kind, fabric->traits, TC_MAX_PARTICLES));
    TC_TRY(TC_TRANSFER_LIST(self, segment_kind, fabric->segments, TC_MAX_PARTICLES));
    TC_TRY(TC_TRANSFER_LIST(self, triangle_kind, fabric->triangles, TC_MAX_TRIANGLES));
    TC_TRY(TC_TRANSFER_LIST(self, eyelet_kind, fabric->eyelets, INT32_MAX));
    TC_TRY(tc_transfer_couplings(self, "fabric.couplings", fabric->couplings));
    if (self->source) TC_TRY(weave_again(self, fabric));
    tc_weave *weave = fabric->weave;
    TC_TRY(tc_transfer_records(self, &weave_kind, weave, 1));
    // A moving mesh is not tuned for each pose, and nothing depends on the lengths that it was last tuned with.
    if (fabric->kind != TC_FABRIC_MESH)
        TC_TRY(tc_transfer_records(self, &link_kind, weave->links.items, weave->links.count));
    TC_TRY(tc_transfer_records(self, &mass_kind, weave->masses.items, weave->masses.count));
    return tc_transfer_records(self, &strain_kind, weave->strains.items, weave->strains.count);
}

tc_status tc_transfer_fabrics(tc_transfer *self) {
    tc_sim *sim = self->sim;
    for (self->owner = 0; self->owner < self->bounds[TC_OF_FABRICS]; self->owner++) {
        if (self->source) {
            if (!(sim->fabrics[self->owner] = calloc(1, sizeof(tc_fabric)))) return TC_NO_MEMORY(self->error);
            sim->fabrics[self->owner]->index = sim->fabric_count++;
            sim->has_new_weave = true;
        }
        TC_TRY(transfer_fabric(self, sim->fabrics[self->owner]));
    }
    return TC_OK;
}
