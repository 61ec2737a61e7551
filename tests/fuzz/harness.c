#include "tests/fuzz/harness.h"

#include "recorder/checkpoints/loading.h"

enum { FIXTURE_STEP = 20 };

const tc_state_image *fixture_state(void) {
    static tc_state_image image;
    if (image.sections.count > 0) return &image;
    tc_reader *reader;
    TC_ASSERT(tc_reader_open(FIXTURE, &reader, NULL) == TC_OK);
    TC_ASSERT(tc_read_checkpoint(reader, FIXTURE_STEP, &image, NULL) == TC_OK);
    tc_reader_close(reader);
    return &image;
}

tc_sim *world_from(const tc_state_image *image) {
    static tc_sim *sim;
    tc_backend *backend;
    if (!sim)
        TC_ASSERT(tc_backend_create("scalar", 1, &backend, NULL) == TC_OK &&
                  tc_sim_create(backend, &sim, NULL) == TC_OK);
    return tc_rewind_state(sim, image, NULL) == TC_OK ? sim : NULL;
}

void expect_reloadable(tc_sim *sim) {
    tc_state_image image;
    tc_error error;
    if (tc_save_state(sim, &image, &error) != TC_OK || tc_rewind_state(sim, &image, &error) != TC_OK)
        tc_assertion_failed(error.message, __FILE__, __LINE__);
    tc_state_image_free(&image);
}
