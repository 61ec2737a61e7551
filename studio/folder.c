#include "studio/folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/paths.h"

static tc_status check_name(const char *name, tc_error *error) {
    if (name[0] && name[0] != '.' && !strchr(name, '/')) return TC_OK;
    return TC_REFUSE(error, "'%s' is not the name of a file in the studio's folder", name);
}

// A .gltf is left out, since it may name other files to read.
static tc_status check_mesh_name(const char *name, tc_error *error) {
    static const char *const extensions[] = {".stl", ".obj", ".ply", ".fbx", ".glb"};
    TC_TRY(check_name(name, error));
    for (size_t i = 0; i < TC_COUNT_OF(extensions); i++)
        if (tc_has_extension(name, extensions[i])) return TC_OK;
    return TC_REFUSE(error, "%s: a mesh's name must end in .stl, .obj, .ply, .fbx or .glb", name);
}

tc_status studio_name_file(const char *folder, const char *name, const char *extension, char path[PATH_MAX],
                           tc_error *error) {
    if (!tc_make_folder(folder, path))
        return TC_FAIL(error, TC_IO_FAILED, "%s: cannot make the folder: %s", path, strerror(errno));
    while (name[0] == '.') name++;
    const char *dot = strrchr(name, '.');
    const int stem = (int)(dot ? (size_t)(dot - name) : strlen(name));
    if (snprintf(path, PATH_MAX, "%s/%.*s%s", folder, stem, name, extension) < PATH_MAX && tc_number_until_free(path))
        return TC_OK;
    return TC_REFUSE(error, "the path of %s is too long", name);
}

tc_status studio_name_mesh(const char *folder, const char *name, char path[PATH_MAX], tc_error *error) {
    TC_TRY(check_mesh_name(name, error));
    return studio_name_file(folder, name, strrchr(name, '.'), path, error);
}

static tc_status find_file(const char *folder, const char *name, char path[PATH_MAX], tc_error *error) {
    struct stat facts;
    if (snprintf(path, PATH_MAX, "%s/%s", folder, name) < PATH_MAX && lstat(path, &facts) == 0 &&
        S_ISREG(facts.st_mode))
        return TC_OK;
    return TC_REFUSE(error, "there is no file %s in %s", name, folder);
}

tc_status studio_find_recording(const char *folder, const char *name, char path[PATH_MAX], tc_error *error) {
    TC_TRY(check_name(name, error));
    if (!tc_has_extension(name, ".trocar")) return TC_REFUSE(error, "%s is not a recording", name);
    return find_file(folder, name, path, error);
}

tc_status studio_find_mesh(const char *folder, const char *name, char path[PATH_MAX], tc_error *error) {
    TC_TRY(check_mesh_name(name, error));
    return find_file(folder, name, path, error);
}
