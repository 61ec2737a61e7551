// Pictures of a world while it runs.
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "api/captures.h"
#include "api/world.h"

tc_status tc_save_picture(tc_world *world, const char *path, const tc_view *view, tc_error *error) {
    const tc_view defaults = tc_default_view();
    return tc_draw_to_png(&world->renderer, world->sim, view ? view : &defaults, NULL, path, error);
}

static tc_status name_picture(const tc_world *world, const char *name, char path[PATH_MAX], tc_error *error) {
    TC_TRY(tc_check_name("a picture's name", name, error));
    if (strpbrk(name, "/\\") || name[0] == '.')
        return TC_REFUSE(error, "the name '%s' must have no slash and no dot in front: it goes beside the recording",
                         name);
    const char *slash = strrchr(world->recording, '/'), *dot = strrchr(name, '.');
    const int folder = slash ? (int)(slash + 1 - world->recording) : 0;
    const char *extension = dot && strcmp(dot, ".png") == 0 ? "" : ".png";
    if (snprintf(path, PATH_MAX, "%.*s%s%s", folder, world->recording, name, extension) >= PATH_MAX)
        return TC_REFUSE(error, "the picture's path is too long");
    return TC_OK;
}

tc_status tc_capture(tc_world *world, const char *name, const tc_view *view, tc_error *error) {
    const tc_view defaults = tc_default_view();
    if (!view) view = &defaults;
    char path[PATH_MAX];
    TC_TRY(tc_world_check_running(world, error));
    TC_TRY(name_picture(world, name, path, error));
    TC_TRY(tc_save_picture(world, path, view, error));
    return tc_record_capture(world, name, view, error);
}
