// An input is tried as a stored part, and as a section in place of its namesake in the fixture's state. The second is
// loaded with no check of hashes, which a forger could have made to match.
#include <string.h>

#include "recorder/checkpoints/loading.h"
#include "tests/fuzz/harness.h"

static void load_in_place(const tc_section *forged) {
    const tc_state_image *sound = fixture_state();
    int32_t place = 0;
    if (!tc_find_section(sound, forged->header->name, forged->header->owner, &place)) return;
    const tc_section kept = sound->sections.items[place];
    sound->sections.items[place] = *forged;
    tc_sim *sim = world_from(sound);
    sound->sections.items[place] = kept;
    if (sim) expect_reloadable(sim);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    tc_state_image image = {0};
    if (size == 0) return 0;
    tc_decode_part(bytes, size, 0, &image, NULL);
    tc_state_image_free(&image);
    void *block = malloc(size);
    TC_ASSERT(block);
    if (tc_adopt_section(&image, memcpy(block, bytes, size), size, NULL) == TC_OK) load_in_place(image.sections.items);
    tc_state_image_free(&image);
    return 0;
}
