#include "cli/shipped.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/names.h"
#include "formats/paths.h"
#include "formats/shipped.h"

// How the manual names that folder.
static const char checkout_folder[] = "experiments/";

bool cli_takes_scenario(const cli_command *command) { return strstr(command->usage, "SCENARIO.lua") != NULL; }

// A folder does not count, since a sweep's may well be named after its scenario.
static bool is_own_file(const char *path) {
    struct stat facts;
    return lstat(path, &facts) == 0 && !S_ISDIR(facts.st_mode);
}

// A name is as near as its last part, so that "incision" suggests "tasks/incision".
static const char *nearest_name(const tc_shipped_files *files, const char *name) {
    const char *nearest = NULL;
    int least = INT_MAX;
    TC_EACH(const tc_shipped_file, file, *files) {
        const char *forms[] = {file->name, tc_file_name(file->name)};
        int distance;
        tc_nearest_name(name, forms, TC_COUNT_OF(forms), &distance);
        if (distance >= least) continue;
        least = distance;
        nearest = file->name;
    }
    return nearest;
}

static tc_status choose(const tc_shipped_files *files, const char *given, const char *name, char path[PATH_MAX],
                        tc_error *error) {
    TC_EACH(const tc_shipped_file, file, *files) {
        if (strcmp(file->name, name) != 0) continue;
        memcpy(path, file->path, PATH_MAX);
        // It was written as a file, so the user may have meant one of their own.
        if (strcmp(given, name) != 0) cli_say("there is no %s here, so this is the shipped %s", given, path);
        return TC_OK;
    }
    if (files->count == 0) return TC_REFUSE(error, "%s: No such file or directory", given);
    return TC_REFUSE(error,
                     "%s: No such file, and nothing shipped has that name: did you mean '%s'? "
                     "'trocar experiments' lists them",
                     given, nearest_name(files, name));
}

static tc_status find(const char **given, const char *extension, char path[PATH_MAX], tc_error *error) {
    const char *text = *given, *dot = strchr(text, '.');
    // What can only be a path is left for the command to open, or to refuse.
    if (!text[0] || text[0] == '/' || (dot && strcmp(dot, extension) != 0) || is_own_file(text)) return TC_OK;
    snprintf(path, PATH_MAX, "%s%s", text, extension);
    if (!dot && is_own_file(path)) {
        *given = path;
        return TC_OK;
    }
    if (strncmp(text, checkout_folder, strlen(checkout_folder)) == 0) text += strlen(checkout_folder);
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, "."), text);
    tc_shipped_files files = {0};
    tc_error trouble;
    tc_status status = tc_list_shipped(extension, &files, &trouble);
    status = status == TC_OK ? choose(&files, *given, name, path, error)
                             : TC_FAIL(error, status, "%s: No such file, and %s", *given, trouble.message);
    free(files.items);
    struct stat facts;
    if (status != TC_OK && stat(*given, &facts) == 0) return TC_OK; // The command says that it is a folder.
    *given = path;
    return status;
}

tc_status cli_find_shipped(cli_options *options, cli_shipped_paths *paths, tc_error *error) {
    const cli_command *command = options->command;
    // Too many files is the plainer fault, and the command says so.
    if (options->file && options->file_count <= 1 && cli_takes_scenario(command))
        TC_TRY(find(&options->file, ".lua", paths->scenario, error));
    for (int i = 0; command->own_flags && command->own_flags[i].name; i++)
        if (options->own[i] && strcmp(command->own_flags[i].name, "rubric") == 0)
            TC_TRY(find(&options->own[i], ".json", paths->rubric, error));
    return TC_OK;
}
