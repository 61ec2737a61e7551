// Pictures of a world while it runs.
#include <limits.h>

#include "api/captures.h"
#include "api/world.h"

tc_status tc_save_picture(tc_world *world, const char *path, const tc_view *view, tc_error *error) {
    const tc_view defaults = tc_default_view();
    return tc_draw_to_png(&world->renderer, world->sim, view ? view : &defaults, NULL, path, error);
}

tc_status tc_capture(tc_world *world, const char *name, const tc_view *view, tc_error *error) {
    const tc_view defaults = tc_default_view();
    if (!view) view = &defaults;
    char path[PATH_MAX];
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(tc_world_name_output(world, "a picture's name", name, ".png", path, error));
    TC_TRY(tc_save_picture(world, path, view, error));
    return tc_record_capture(world, name, view, error);
}
