#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/cli.h"
#include "kernels/numbers.h"
#include "recorder/schema.h"
#include "recorder/utf8.h"

int cli_exit_status(tc_status status) {
    if (status == TC_UNAVAILABLE) return EXIT_UNTESTABLE;
    if (status == TC_STOPPED) return EXIT_INTERRUPTED;
    return status == TC_OK ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

int cli_fail(const cli_options *options, const tc_error *error) {
    cli_say("%s", error->message);
    if (options->json) {
        cJSON *result = cJSON_CreateObject();
        cJSON_AddStringToObject(result, "error", error->message);
        cli_print_json(result);
    }
    return cli_exit_status(error->status);
}

void cli_say(const char *format, ...) {
    cli_clear_progress();
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
}

void cli_warn(cJSON *warnings, const char *message) {
    cli_say("warning: %s", message);
    cJSON_AddItemToArray(warnings, cJSON_CreateString(message));
}

cJSON *cli_number(double value) {
    char text[TC_NUMBER_TEXT_SIZE];
    tc_format_number(value, text);
    return isfinite(value) ? cJSON_CreateRaw(text) : cJSON_CreateNull();
}

void cli_add_number(cJSON *object, const char *key, double value) {
    cJSON_AddItemToObject(object, key, cli_number(value));
}

void cli_add_hash(cJSON *object, const char *key, uint64_t hash) {
    char text[TC_HASH_TEXT_SIZE];
    tc_format_hash(hash, text);
    cJSON_AddStringToObject(object, key, text);
}

// A file's name, or a name from a script, may be in any encoding.
static void force_utf8(cJSON *item) {
    if (item->string && !(item->type & cJSON_StringIsConst)) tc_force_utf8(item->string);
    if (cJSON_IsString(item) && !(item->type & cJSON_IsReference)) tc_force_utf8(item->valuestring);
    for (cJSON *child = item->child; child; child = child->next) force_utf8(child);
}

void cli_print_json(cJSON *object) {
    char *text = cJSON_PrintUnformatted(object);
    if (text && !tc_is_utf8(text, strlen(text))) {
        force_utf8(object);
        cJSON_free(text);
        text = cJSON_PrintUnformatted(object);
    }
    puts(text ? text : "{\"error\":\"out of memory\"}");
    cJSON_free(text);
    cJSON_Delete(object);
}
