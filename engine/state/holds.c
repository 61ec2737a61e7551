// What acts between a world's parts: claims on nodes, ties, what contacts remember, and who is touching whom.
#include "engine/state/transfer.h"
#include "engine/tools/claims.h"

#define RECORD tc_claim
TC_RECORD_KIND(claim_kind, "claims", "claim", TC_INDEX(body, int32_t, 0, TC_OF_BODIES),
               TC_RANGED(node, int32_t, 0, INT32_MAX), TC_INDEX(tool, int32_t, 0, TC_OF_TOOLS),
               TC_RANGED(is_active, int32_t, 0, 1), TC_PLACE(offset));
#undef RECORD
#define RECORD tc_tie
TC_RECORD_KIND(tie_kind, "ties", "tie", TC_TIE_END(ends[0]), TC_TIE_END(ends[1]),
               TC_INDEX(tool, int64_t, -1, TC_OF_TOOLS), TC_WIDE_FLAG(is_holding), TC_COUNTER(strength),
               TC_PLACE(length), TC_PLACE(goal), TC_COUNTER(speed), TC_PLACE(thread), TC_PLACE(offset),
               TC_COUNTER(compliance), TC_WORDS(force));
#undef RECORD
#define RECORD tc_remembered
TC_RECORD_KIND(memory_kind, "contacts", "contact", TC_WORDS(key), TC_WORDS(memory.option), TC_WORDS(memory.depth),
               TC_WORDS(memory.forgone), TC_WORDS(memory.is_stuck), TC_WORDS(memory.is_loaded), TC_WORDS(memory.slip),
               TC_WORDS(memory.foot), TC_WORDS(memory.normal));
#undef RECORD
#define RECORD tc_meeting
TC_RECORD_KIND(meeting_kind, "meetings", "meeting", TC_RANGED(parties, int32_t, 0, TC_FIRST_FABRIC_PARTY - 1),
               TC_WORDS(force), TC_WORDS(centre), TC_WORDS(peak), TC_COUNTER(first_step));
#undef RECORD

static bool exists(const tc_sim *sim, int32_t party) {
    return party < TC_MAX_BODIES ? party < sim->body_count : party < tc_party_of_tool(sim->tool_count);
}

static tc_status check(const tc_transfer *self) {
    const tc_sim *sim = self->sim;
    for (int32_t i = 0; i < sim->claim_count; i++) {
        const tc_indices *slots = &sim->bodies[sim->claims[i].body]->layout.slot_of_node;
        if (sim->claims[i].node >= slots->count || slots->items[sim->claims[i].node] == TC_GONE)
            return tc_impossible(self, "claims");
    }
    TC_EACH(const tc_tie, tie, sim->ties)
        for (int end = tie->tool >= 0; tie->is_holding && end < 2; end++)
            TC_TRY(tc_check_loaded_end(self, &tie->ends[end]));
    TC_EACH(const tc_meeting, meeting, sim->meetings)
        if (!exists(sim, meeting->parties[0]) || !exists(sim, meeting->parties[1]))
            return tc_impossible(self, "meetings");
    return TC_OK;
}

tc_status tc_transfer_holds(tc_transfer *self) {
    tc_sim *sim = self->sim;
    self->owner = TC_NO_OWNER;
    TC_TRY(tc_transfer_array(self, &claim_kind, &sim->claims, &sim->claim_count, INT32_MAX));
    TC_TRY(TC_TRANSFER_LIST(self, tie_kind, sim->ties, TC_MAX_TIES));
    TC_TRY(TC_TRANSFER_LIST(self, memory_kind, sim->memories, INT32_MAX));
    TC_TRY(TC_TRANSFER_LIST(self, meeting_kind, sim->meetings, TC_FIRST_FABRIC_PARTY * TC_FIRST_FABRIC_PARTY));
    if (self->saved) return TC_OK;
    TC_TRY(check(self));
    return tc_renew_holds(sim, self->error);
}
