#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "formats/json_values.h"
#include "formats/shipped.h"
#include "studio/gallery.h"

static const cli_flag flags[] = {{"folder", NULL, "Prints only the folder that they are in"}, {0}};

static void print_text(const tc_shipped_files *files) {
    TC_EACH(const tc_shipped_file, file, *files) {
        char brief[STUDIO_BRIEF_SIZE];
        studio_read_brief(file->path, brief);
        const char *stop = strstr(brief, ". ");
        printf("%-24s %.*s\n", file->name, stop ? (int)(stop + 1 - brief) : STUDIO_BRIEF_SIZE, brief);
    }
}

static void print_json(const char *folder, const tc_shipped_files *files) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "folder", folder);
    cJSON *list = cJSON_AddArrayToObject(result, "experiments");
    TC_EACH(const tc_shipped_file, file, *files) {
        char brief[STUDIO_BRIEF_SIZE];
        studio_read_brief(file->path, brief);
        cJSON *entry = tc_append_object(list);
        cJSON_AddStringToObject(entry, "name", file->name);
        cJSON_AddStringToObject(entry, "path", file->path);
        cJSON_AddStringToObject(entry, "brief", brief);
    }
    cli_print_json(result);
}

static int list_experiments(const cli_options *options) {
    char folder[PATH_MAX];
    tc_shipped_files files = {0};
    tc_error error;
    const bool is_listed =
        tc_find_shipped_folder(folder, &error) == TC_OK && tc_list_shipped(".lua", &files, &error) == TC_OK;
    if (is_listed && options->json)
        print_json(folder, &files);
    else if (is_listed && cli_own(options, "folder"))
        puts(folder);
    else if (is_listed)
        print_text(&files);
    free(files.items);
    return is_listed ? EXIT_SUCCESS : cli_fail(options, &error);
}

const cli_command cli_experiments = {
    "experiments",
    "experiments [--folder]",
    "Lists the shipped experiments and tasks",
    "run, sweep and studio take these names in place of a file, in any folder. A file of your own comes first.",
    "",
    0,
    list_experiments,
    flags};
