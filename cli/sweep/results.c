// Each run's result, and whether it still holds.
#include <stdio.h>
#include <string.h>

#include "cli/sweep/sweep.h"

const char *const sweep_state_names[SWEEP_STATES] = {"ok", "unmet", "failed", "crashed", "stale", "pending"};

cJSON *sweep_new_result(const sweep *self, sweep_state state, const char *message) {
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "status", sweep_state_names[state]);
    cJSON_AddStringToObject(result, "message", message);
    cJSON_AddStringToObject(result, "script", self->source_hash);
    cli_add_number(result, "physics", TC_PHYSICS_REVISION);
    return result;
}

cJSON *sweep_read_result(const sweep *self, const sweep_run *run) {
    char path[PATH_MAX];
    sweep_run_path(self, run, SWEEP_RESULT, path);
    return sweep_read_json(path);
}

tc_status sweep_write_result(const sweep *self, const sweep_run *run, const cJSON *result, tc_error *error) {
    char path[PATH_MAX];
    sweep_run_path(self, run, SWEEP_RESULT, path);
    return sweep_write_json(path, result, error);
}

sweep_state sweep_state_of(const cJSON *result) {
    for (sweep_state state = SWEEP_OK; state <= SWEEP_CRASHED; state++)
        if (strcmp(tc_json_text(result, "status"), sweep_state_names[state]) == 0) return state;
    return SWEEP_PENDING;
}

static const char *find_change(const sweep *self, const sweep_run *run, const cJSON *result, cJSON *hashes) {
    if (strcmp(tc_json_text(result, "script"), self->source_hash) != 0) return self->script;
    if (sweep_number(result, "physics") != TC_PHYSICS_REVISION) return "Trocar's physics revision";
    return sweep_changed_input(self, run, cJSON_GetObjectItemCaseSensitive(result, "inputs"), hashes);
}

tc_status sweep_visit(const sweep *self, sweep_visitor *visit, void *context, tc_error *error) {
    cJSON *hashes = cJSON_CreateObject();
    tc_status status = hashes ? TC_OK : TC_NO_MEMORY(error);
    for (int32_t index = 0; status == TC_OK && index < self->grid.run_count; index++) {
        const sweep_run run = sweep_run_at(&self->grid, index);
        cJSON *json = sweep_read_result(self, &run);
        const sweep_state state = sweep_state_of(json);
        const char *change = state == SWEEP_PENDING ? NULL : find_change(self, &run, json, hashes);
        sweep_result result = {&run, SWEEP_PENDING, NULL, ""};
        char reason[TC_MESSAGE_SIZE];
        if (change && sweep_is_complete(state)) {
            snprintf(reason, sizeof reason, "%s has changed", change);
            result = (sweep_result){&run, SWEEP_STALE, NULL, reason};
        } else if (!change && state != SWEEP_PENDING) {
            result = (sweep_result){&run, state, json, tc_json_text(json, "message")};
        }
        status = visit(context, &result, error);
        cJSON_Delete(json);
    }
    cJSON_Delete(hashes);
    return status;
}
