#include "cli/bisect/distance.h"

#include <math.h>
#include <string.h>

// A group is in a trace or left out as a whole. The first are the bodies' nodes.
enum { PARTICLES = TC_MAX_BODIES, TOOLS, GROUPS };

// Where a trace shows positions. These are the formats of every build so far, and not whatever this one has.
typedef struct source {
    const char *passes; // The last of these in a step has the final values.
    const char *array, *element;
    int group; // -1 for its body.
    int first_word, fraction_bits;
} source;

static const source sources[] = {{" integrate give push ", "position", "node", -1, 0, 29},
                                 {" settle ", "spots", "particle", PARTICLES, 0, 40},
                                 {" carry ", "frames", "tool", TOOLS, 12, 40}};

// The latest known place of each point in one build.
typedef struct follower {
    const bisect_probe *probe;
    const bisect_build *build;
    bisect_points points;
    tc_map places;        // In that list.
    int32_t seen[GROUPS]; // The latest step at which each was found awake, or 0.
    int32_t step;
    bisect_passes passes;
} follower;

static void free_follower(follower *self) {
    free(self->points.items);
    free(self->passes.items);
    tc_map_free(&self->places);
}

static uint64_t key_of(const bisect_point *point) { return (uint64_t)point->group << 32 | (uint32_t)point->id; }

static tc_status take_line(follower *self, const source *from, int32_t step, const cJSON *line, tc_error *error) {
    if (strcmp(tc_json_text(line, "array"), from->array) != 0) return TC_OK;
    const int64_t group = from->group >= 0 ? from->group : bisect_whole_at(line, "body");
    if (group < 0 || group >= GROUPS || step < self->seen[group]) return TC_OK;
    self->seen[group] = step;
    bisect_point point = {.group = (int32_t)group, .id = (int32_t)bisect_whole_at(line, "id")};
    // The ids of nodes that cuts add depend on the order of the cuts, which a tiny change can alter.
    if (group < TC_MAX_BODIES && point.id >= self->probe->recording.bodies[group].nodes) return TC_OK;
    const cJSON *values = cJSON_GetObjectItemCaseSensitive(line, "values");
    for (int axis = 0; axis < 3; axis++) {
        const char *word = cJSON_GetStringValue(cJSON_GetArrayItem(values, from->first_word + axis));
        if (!word) return TC_REFUSE(error, "its trace gives no position in '%s'", from->array);
        point.position[axis] = ldexp(strtod(word, NULL), -from->fraction_bits);
    }
    const int32_t place = tc_map_find(&self->places, key_of(&point));
    if (place >= 0) {
        self->points.items[place] = point;
        return TC_OK;
    }
    TC_APPEND(self->points, error, point);
    return tc_map_set(&self->places, key_of(&point), self->points.count - 1, error);
}

static tc_status take_source(follower *self, const source *from, int32_t step, tc_error *error) {
    int32_t last = self->passes.count - 1;
    while (last >= 0 && !strstr(from->passes, bisect_format(" %s ", self->passes.items[last].name).text)) last--;
    if (last < 0) return TC_OK;
    bisect_lines lines;
    tc_status status = bisect_open_values(self->probe, self->build, step, &self->passes.items[last], &lines, error);
    for (; status == TC_OK && lines.line; bisect_next_line(&lines))
        status = take_line(self, from, step, lines.line, error);
    bisect_close_lines(&lines);
    return status;
}

static tc_status look_at(follower *self, int32_t step, tc_error *error) {
    TC_TRY(bisect_list_passes(self->probe, self->build, step, &self->passes, error));
    for (size_t i = 0; i < TC_COUNT_OF(sources); i++) TC_TRY(take_source(self, &sources[i], step, error));
    return TC_OK;
}

// A trace leaves out what is asleep, so what has fallen asleep since the last sample is taken from its last step awake.
static tc_status advance(follower *self, int32_t step, tc_error *error) {
    TC_TRY(look_at(self, step, error));
    for (int group = 0; group < GROUPS && self->step > 0; group++) {
        if (self->seen[group] < self->step) continue;
        for (int32_t asleep = step; asleep - self->seen[group] > 1;) {
            const int32_t middle = self->seen[group] + (asleep - self->seen[group]) / 2;
            TC_TRY(look_at(self, middle, error));
            if (self->seen[group] != middle) asleep = middle;
        }
    }
    self->step = step;
    return TC_OK;
}

// The first is the first step in which anything moves, and the last ends the recording.
static int32_t sampled_step(const bisect_recording *recording, int64_t sample, int64_t samples) {
    const tc_indices *awake = &recording->awake_steps;
    if (sample == samples || awake->count == 0) return (int32_t)recording->steps;
    return awake->items[sample * awake->count / samples];
}

static tc_status collect(follower *self, int64_t samples, bisect_points *points, tc_error *error) {
    for (int64_t sample = 0; sample <= samples; sample++) {
        const int32_t step = sampled_step(&self->probe->recording, sample, samples);
        if (step <= self->step) continue;
        TC_TRY(advance(self, step, error));
        TC_EACH(bisect_point, point, self->points) {
            point->step = step;
            TC_APPEND(*points, error, *point);
        }
    }
    return points->count > 0 ? TC_OK : TC_REFUSE(error, "nothing moves in the recording, so there is no distance");
}

tc_status bisect_sample_points(const bisect_probe *probe, const bisect_build *build, int64_t samples,
                               bisect_points *points, tc_error *error) {
    follower self = {.probe = probe, .build = build};
    const tc_status status = collect(&self, samples, points, error);
    free_follower(&self);
    return status;
}

static bisect_text name_point(const bisect_recording *recording, const bisect_point *point) {
    const source *from = &sources[point->group < PARTICLES ? 0 : 1 + point->group - PARTICLES];
    return bisect_name_element(recording, from->element, from->group < 0 ? point->group : -1, point->id);
}

static tc_status compare(follower *self, const bisect_points *reference, bisect_distance *largest, tc_error *error) {
    const bisect_point *farthest = NULL;
    TC_EACH(const bisect_point, point, *reference) {
        if (point->step > self->step) TC_TRY(advance(self, point->step, error));
        const int32_t place = tc_map_find(&self->places, key_of(point));
        if (place < 0 || place >= self->points.count) continue;
        const double *a = point->position, *b = self->points.items[place].position;
        const double metres = hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
        if (farthest && metres <= largest->metres) continue;
        farthest = point;
        largest->metres = metres;
    }
    if (!farthest) return TC_REFUSE(error, "its trace has none of the good revision's nodes");
    largest->step = farthest->step;
    largest->element = name_point(&self->probe->recording, farthest);
    return TC_OK;
}

tc_status bisect_find_distance(const bisect_probe *probe, const bisect_build *build, const bisect_points *reference,
                               bisect_distance *largest, tc_error *error) {
    follower self = {.probe = probe, .build = build};
    const tc_status status = compare(&self, reference, largest, error);
    free_follower(&self);
    return status;
}
