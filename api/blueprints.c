#include "api/blueprints.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "api/meshes.h"
#include "formats/blueprint_file.h"

static const char extension[] = ".blueprint";

static const char *describe_kind(const tc_recipe *recipe) {
    if (recipe->resolution != 0) return "a probe's distance field";
    return recipe->shape == TC_BODY_BOX         ? "a box"
           : recipe->shape == TC_BODY_ELLIPSOID ? "an ellipsoid"
                                                : "a mesh's voxels";
}

static double metres(int64_t length) { return tc_real(length, TC_LENGTH_BITS); }

static tc_status compare_shapes(const tc_recipe *baked, const tc_recipe *wanted, tc_error *error) {
    if (baked->shape != wanted->shape || (baked->resolution == 0) != (wanted->resolution == 0))
        return TC_REFUSE(error, "it holds %s, not %s", describe_kind(baked), describe_kind(wanted));
    if (baked->triangle_count != wanted->triangle_count)
        return TC_REFUSE(error, "the mesh has changed: it had %" PRId64 " triangles, and has %" PRId64,
                         baked->triangle_count, wanted->triangle_count);
    const int64_t *before = baked->size.e, *now = wanted->size.e;
    if (memcmp(before, now, sizeof baked->size.e) != 0)
        return TC_REFUSE(error, "%s changed: it was %g x %g x %g m, and is %g x %g x %g m",
                         wanted->shape == TC_BODY_MESH ? "the mesh or its units have" : "the size has",
                         metres(before[0]), metres(before[1]), metres(before[2]), metres(now[0]), metres(now[1]),
                         metres(now[2]));
    if (baked->mesh_hash != wanted->mesh_hash)
        return TC_REFUSE(error, "the mesh has changed: its vertices or its triangles are not the same");
    return TC_OK;
}

static tc_status compare_recipes(const tc_recipe *baked, const tc_recipe *wanted, tc_error *error) {
    if (baked->physics != wanted->physics)
        return TC_REFUSE(error, "it was baked with physics revision %" PRId64 ", and this is %" PRId64, baked->physics,
                         wanted->physics);
    TC_TRY(compare_shapes(baked, wanted, error));
    if (baked->voxel != wanted->voxel)
        return TC_REFUSE(error, "resolution or voxel has changed: the voxels were %g m, and are %g m",
                         metres(baked->voxel), metres(wanted->voxel));
    if (baked->margin != wanted->margin)
        return TC_REFUSE(error, "margin has changed: it was %g m, and is %g m", metres(baked->margin),
                         metres(wanted->margin));
    if (baked->resolution != wanted->resolution)
        return TC_REFUSE(error, "resolution has changed: it was %" PRId64 ", and is %" PRId64, baked->resolution,
                         wanted->resolution);
    return TC_OK;
}

static tc_status load(const char *path, const tc_command *command, tc_blueprint *blueprint, tc_error *error) {
    tc_status status = tc_read_blueprint(path, blueprint, error);
    if (status == TC_OK) {
        const tc_recipe wanted = tc_recipe_of(command);
        status = compare_recipes(&blueprint->recipe, &wanted, error);
        if (status == TC_OK) status = tc_check_blueprint(blueprint, error);
        tc_blame_file(status, path, error);
    }
    if (status != TC_BAD_INPUT || !error) return status;
    const tc_error cause = *error;
    return TC_REFUSE(error, "%s. To bake it again, delete it or choose another name", cause.message);
}

// Runs that start together may each bake it, and each puts a whole file in place.
static tc_status bake(const char *path, const char *mesh_path, const tc_command *command, tc_blueprint *blueprint,
                      tc_draft *draft, tc_error *error) {
    TC_TRY(tc_check_draft(path, true, error));
    TC_TRY(tc_blame_file(tc_bake(command, blueprint, error), mesh_path, error));
    TC_TRY(tc_draft_open(draft, path, true, error));
    return tc_write_blueprint(draft, blueprint, error);
}

tc_status tc_world_submit_shape(tc_world *world, tc_command command, const char *mesh_path, const char *blueprint_path,
                                tc_error *error) {
    if (!blueprint_path) return tc_blame_file(tc_world_submit(world, &command, error), mesh_path, error);
    const char *dot = strrchr(blueprint_path, '.');
    if (!dot || strcmp(dot, extension) != 0)
        return TC_REFUSE(error, "the name of a blueprint must end in %s, and '%s' does not", extension, blueprint_path);
    tc_blueprint blueprint = {0};
    tc_draft draft = {0};
    tc_status status = access(blueprint_path, F_OK) == 0
                           ? load(blueprint_path, &command, &blueprint, error)
                           : bake(blueprint_path, mesh_path, &command, &blueprint, &draft, error);
    command.blueprint = &blueprint;
    if (status == TC_OK) status = tc_blame_file(tc_world_submit(world, &command, error), mesh_path, error);
    free(blueprint.values);
    // One that the world refused is not kept, since its settings are about to be changed.
    return tc_draft_close(&draft, status, error);
}
