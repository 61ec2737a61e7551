// What a sweep says while it runs.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/sweep/sweep.h"

enum { MOST_MESSAGES = 10 };

void sweep_show_count(const sweep *self) {
    if (isatty(STDERR_FILENO)) fprintf(stderr, "\r\033[K%d of %d runs have ended", self->ended, self->queue.count);
}

void sweep_clear_count(void) {
    if (isatty(STDERR_FILENO)) fputs("\r\033[K", stderr);
}

static void say(const sweep *self, const sweep_run *run, const char *message) {
    char line[2 * TC_MESSAGE_SIZE] = "";
    FILE *stream = fmemopen(line, sizeof line - 1, "w");
    if (!stream) return;
    fprintf(stream, "run %d (", run->index + 1);
    for (int32_t i = 0; i < self->grid.axis_count; i++)
        if (self->grid.axes[i].settings.count > 1) fprintf(stream, "%.100s, ", run->settings[i]);
    fprintf(stream, "seed %" PRId64 "): %s", run->seed, message);
    fclose(stream);
    sweep_clear_count();
    cli_say("%s", line);
    cJSON_AddItemToArray(self->warnings, cJSON_CreateString(line));
}

tc_status sweep_announce(sweep *self, const sweep_run *run, const cJSON *result, tc_error *error) {
    const sweep_state state = sweep_state_of(result);
    const char *message = tc_json_text(result, "message");
    self->ended++;
    self->has_completed |= sweep_is_complete(state);
    self->has_broken |= !sweep_is_complete(state);
    // A script that computes the names of its parameters shows only at the end of a run that one is misspelt.
    if (state == SWEEP_FAILED && !self->has_completed && strstr(message, "the script has no such parameter"))
        return TC_REFUSE(error, "%s", message);
    const int said = cJSON_GetArraySize(self->said_messages);
    if (message[0] != '\0' && said <= MOST_MESSAGES &&
        !cJSON_GetObjectItemCaseSensitive(self->said_messages, message)) {
        cJSON_AddTrueToObject(self->said_messages, message);
        say(self, run, said < MOST_MESSAGES ? message : "this and later messages are in the table's message column");
    }
    sweep_show_count(self);
    return TC_OK;
}
