#include "recorder/checkpoints/spans.h"

#include <pthread.h>
#include <stdatomic.h>

#include "recorder/checkpoints/loading.h"
#include "recorder/replayer.h"

typedef struct crew {
    const tc_spans_def *def;
    pthread_t leader;
    pthread_mutex_t mutex;
    int64_t next;              // The start of the first span that no thread has taken.
    _Atomic int64_t first_bad; // The start of the first that has failed.
    _Atomic int64_t done;
    bool was_stopped;
} crew;

static void give_up_from(crew *self, int64_t start) {
    pthread_mutex_lock(&self->mutex);
    self->first_bad = tc_min(self->first_bad, start);
    pthread_mutex_unlock(&self->mutex);
}

static bool take_span(crew *self, tc_reader *reader, int64_t *start, int64_t *end) {
    pthread_mutex_lock(&self->mutex);
    *start = self->next;
    const bool has_one =
        *start < self->first_bad && tc_checkpoint_after(reader, *start, end, NULL) == TC_OK && *end > 0;
    if (has_one) self->next = *end;
    pthread_mutex_unlock(&self->mutex);
    return has_one;
}

static void report_step(crew *self, const tc_replayer *replayer) {
    const tc_spans_def *def = self->def;
    const int64_t done = ++self->done;
    if (!def->on_step || !pthread_equal(pthread_self(), self->leader) ||
        def->on_step(def->context, done, tc_reader_header(replayer->reader)->steps))
        return;
    self->was_stopped = true;
    give_up_from(self, -1);
}

static bool passes(crew *self, tc_replayer *replayer, int64_t start, int64_t end) {
    if (tc_replayer_seek(replayer, start, NULL) != TC_OK || replayer->sim->steps != start) return false;
    while (replayer->sim->steps < end) {
        if (self->first_bad < start || tc_replayer_step(replayer, NULL) != TC_OK || replayer->difference ||
            !replayer->is_intact)
            return false;
        report_step(self, replayer);
    }
    bool matches;
    return tc_matches_checkpoint(replayer->reader, end, replayer->sim, &matches, NULL) == TC_OK && matches;
}

// Whatever goes wrong here is left for the replay that follows to meet again and explain.
static void *work(void *context) {
    crew *self = context;
    tc_replayer replayer;
    int64_t start, end;
    const bool is_open = tc_replayer_open(&replayer, self->def->path, self->def->backend, 1, NULL) == TC_OK;
    while (is_open && take_span(self, replayer.reader, &start, &end))
        if (!passes(self, &replayer, start, end)) give_up_from(self, start);
    tc_replayer_close(&replayer);
    return NULL;
}

tc_status tc_check_spans(const tc_spans_def *def, int64_t *proved, tc_error *error) {
    crew self = {def, pthread_self(), PTHREAD_MUTEX_INITIALIZER, def->first, INT64_MAX, def->first, false};
    pthread_t threads[TC_MAX_THREADS];
    int started = 0;
    while (started + 1 < def->threads && pthread_create(&threads[started], NULL, work, &self) == 0) started++;
    work(&self);
    while (started > 0) pthread_join(threads[--started], NULL);
    *proved = tc_min(self.next, self.first_bad);
    return self.was_stopped ? TC_STOP(error) : TC_OK;
}
