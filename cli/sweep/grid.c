#include "cli/sweep/grid.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "engine/hash.h"

static tc_status refuse_size(tc_error *error) {
    return TC_REFUSE(error, "a sweep may have %d runs at most: split this grid among several", SWEEP_MAX_RUNS);
}

const char *sweep_value_of(const char *setting) { return strchr(setting, '=') + 1; }

// Adds the value that `*next` points at, and leaves that at the comma or the end that follows.
static tc_status add_value(sweep_axis *axis, const char **next, char *scratch, tc_error *error) {
    char *end = scratch + sprintf(scratch, "%s=", axis->name);
    const char *from = *next;
    for (; *from != '\0' && *from != ','; from++) {
        if (from[0] == '\\' && (from[1] == ',' || from[1] == '\\')) from++;
        *end++ = *from;
    }
    *end = '\0';
    *next = from;
    TC_EACH(char *, other, axis->settings)
        if (strcmp(*other, scratch) == 0) return TC_REFUSE(error, "--set %s: that value is listed twice", scratch);
    TC_APPEND(axis->settings, error, strdup(scratch));
    return axis->settings.items[axis->settings.count - 1] ? TC_OK : TC_NO_MEMORY(error);
}

static tc_status add_axis(sweep_grid *grid, const char *list, tc_error *error) {
    const size_t length = strcspn(list, "=");
    if (length == 0 || list[length] != '=') return TC_REFUSE(error, "--set takes name=value,value,..., not '%s'", list);
    if (length >= TC_NAME_SIZE)
        return TC_REFUSE(error, "--set %s: a parameter's name has %d bytes at most", list, TC_NAME_SIZE - 1);
    sweep_axis *axis = &grid->axes[grid->axis_count++];
    memcpy(axis->name, list, length);
    for (const sweep_axis *other = grid->axes; other < axis; other++)
        if (strcmp(other->name, axis->name) == 0)
            return TC_REFUSE(error, "--set %s is given twice: list all its values in one, with commas", axis->name);
    char *scratch = malloc(strlen(list) + 1);
    tc_status status = scratch ? TC_OK : TC_NO_MEMORY(error);
    for (const char *next = list + length; status == TC_OK && *next++ != '\0';)
        status = add_value(axis, &next, scratch, error);
    free(scratch);
    return status;
}

static bool read_seed(const char **next, int64_t *seed) {
    if (!isdigit((unsigned char)**next)) return false;
    char *end;
    errno = 0;
    *seed = strtoll(*next, &end, 10);
    *next = end;
    return errno == 0;
}

static tc_status add_seeds(sweep_grid *grid, const char *text, tc_map *seen, tc_error *error) {
    const char *next = text;
    do {
        int64_t first = 0;
        bool is_valid = read_seed(&next, &first);
        int64_t last = first;
        if (is_valid && strncmp(next, "..", 2) == 0) {
            next += 2;
            is_valid = read_seed(&next, &last) && last >= first;
        }
        if (!is_valid || (*next != ',' && *next != '\0'))
            return TC_REFUSE(error, "--seeds takes whole numbers and rising ranges, as in 1..10 or 0,4..6, not '%s'",
                             text);
        if (last - first >= SWEEP_MAX_RUNS - grid->seeds.count) return refuse_size(error);
        for (int64_t offset = 0; offset <= last - first; offset++) {
            const int64_t seed = first + offset;
            if (tc_map_find(seen, (uint64_t)seed) >= 0)
                return TC_REFUSE(error, "--seeds %s: %" PRId64 " is listed twice", text, seed);
            TC_TRY(tc_map_set(seen, (uint64_t)seed, 0, error));
            TC_APPEND(grid->seeds, error, seed);
        }
    } while (*next++ == ',');
    return TC_OK;
}

tc_status sweep_read_grid(const char *const *lists, int count, const char *seeds, sweep_grid *grid, tc_error *error) {
    *grid = (sweep_grid){0};
    tc_map seen = {0};
    const tc_status status = add_seeds(grid, seeds ? seeds : "0", &seen, error);
    tc_map_free(&seen);
    TC_TRY(status);
    int64_t runs = grid->seeds.count;
    for (int i = 0; i < count; i++) {
        TC_TRY(add_axis(grid, lists[i], error));
        runs *= grid->axes[i].settings.count;
        if (runs > SWEEP_MAX_RUNS) return refuse_size(error);
    }
    grid->run_count = (int32_t)runs;
    return TC_OK;
}

void sweep_free_grid(sweep_grid *grid) {
    for (sweep_axis *axis = grid->axes; axis < grid->axes + grid->axis_count; axis++) {
        TC_EACH(char *, setting, axis->settings) free(*setting);
        free(axis->settings.items);
    }
    free(grid->seeds.items);
}

sweep_run sweep_run_at(const sweep_grid *grid, int32_t index) {
    sweep_run run = {.index = index, .seed = grid->seeds.items[index % grid->seeds.count]};
    int32_t rest = index / grid->seeds.count;
    // A sum, so that the order of the --set options does not matter.
    uint64_t settings = 0;
    for (int32_t i = grid->axis_count - 1; i >= 0; i--) {
        const sweep_axis *axis = &grid->axes[i];
        run.settings[i] = axis->settings.items[rest % axis->settings.count];
        rest /= axis->settings.count;
        settings += tc_hash_text(0, run.settings[i]);
    }
    tc_format_hash(tc_hash_bytes(settings, &run.seed, sizeof run.seed), run.id);
    return run;
}
