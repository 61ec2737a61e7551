#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "formats/json_values.h"

static int list_backends(const cli_options *options) {
    tc_world *world;
    tc_world_def def = tc_default_world_def();
    def.threads = 1;
    tc_error error;
    if (tc_world_create(&def, &world, &error) != TC_OK) return cli_fail(options, &error);
    const char *fastest = tc_world_get_stats(world).backend;
    tc_world_destroy(world);

    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "default", fastest);
    cJSON *list = cJSON_AddArrayToObject(result, "backends");
    for (int i = 0; i < tc_backend_count(); i++) {
        const char *name = tc_backend_name(i), *obstacle = tc_backend_obstacle(i);
        cJSON *entry = tc_append_object(list);
        cJSON_AddStringToObject(entry, "name", name);
        cJSON_AddBoolToObject(entry, "usable", !obstacle);
        if (obstacle) cJSON_AddStringToObject(entry, "reason", obstacle);
        if (options->json) continue;
        const char *note = strcmp(name, fastest) == 0    ? " (the default)"
                           : strcmp(name, "double") == 0 ? " (a slow stand-in for a GPU, for tests)"
                                                         : "";
        printf("%-7s %s%s\n", name, obstacle ? "unavailable: " : "usable", obstacle ? obstacle : note);
    }
    if (options->json)
        cli_print_json(result);
    else
        cJSON_Delete(result);
    return EXIT_SUCCESS;
}

const cli_command cli_backends = {"backends",
                                  "backends",
                                  "Lists the backends: usable here, or why not",
                                  "All of them give the same hashes.",
                                  "",
                                  0,
                                  list_backends,
                                  NULL};
