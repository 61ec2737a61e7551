#include "formats/shipped.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool find_from_program(const char *relative, char folder[PATH_MAX]) {
    char program[PATH_MAX], path[2 * PATH_MAX];
    if (!realpath("/proc/self/exe", program)) return false;
    *strrchr(program, '/') = '\0';
    snprintf(path, sizeof path, "%s/%s", program, relative);
    return realpath(path, folder) != NULL;
}

tc_status tc_find_shipped_folder(char folder[PATH_MAX], tc_error *error) {
    if (find_from_program(TC_CHECKOUT_LINK, folder) || find_from_program(TC_INSTALLED_EXPERIMENTS, folder))
        return TC_OK;
    return TC_REFUSE(error, "the shipped experiments are not at " TC_INSTALLED_EXPERIMENTS " from this program: "
                            "in place of copying it, install it or link to it");
}

bool tc_runs_from_checkout(void) { return find_from_program(TC_CHECKOUT_LINK, (char[PATH_MAX]){0}); }

static tc_status add_file(const char *path, size_t folder_length, tc_shipped_files *files, tc_error *error) {
    const char *name = path + folder_length + 1;
    tc_shipped_file file;
    snprintf(file.name, sizeof file.name, "%.*s", (int)(strrchr(name, '.') - name), name);
    snprintf(file.path, sizeof file.path, "%s", path);
    TC_APPEND(*files, error, file);
    return TC_OK;
}

tc_status tc_list_shipped(const char *extension, tc_shipped_files *files, tc_error *error) {
    char folder[PATH_MAX], pattern[2 * PATH_MAX + NAME_MAX], *end = pattern;
    TC_TRY(tc_find_shipped_folder(folder, error));
    for (const char *letter = folder; *letter; *end++ = *letter++)
        if (strchr("*?[]{},\\", *letter)) *end++ = '\\';
    // What is deeper only serves other scripts.
    snprintf(end, NAME_MAX, "/{*,*/*}%s", extension);
    glob_t found = {0};
    tc_status status = glob(pattern, GLOB_BRACE, NULL, &found) == GLOB_NOSPACE ? TC_NO_MEMORY(error) : TC_OK;
    for (size_t i = 0; status == TC_OK && i < found.gl_pathc; i++)
        status = add_file(found.gl_pathv[i], strlen(folder), files, error);
    globfree(&found);
    return status;
}
