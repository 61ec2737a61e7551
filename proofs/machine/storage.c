// Loads and stores through pointers.
#include "kernels/error.h"
#include "proofs/machine/machine.h"

#define EACH_PLACE(place, of) \
    for (int place = (of).first; (place) <= (of).last; (place) += (of).step > 0 ? (of).step : 1)

int push_cells(machine *self, const type *of) {
    const int address = self->now->top;
    TC_ASSERT(address + of->cells <= MOST_CELLS);
    for (int i = 0; i < of->cells; i++) {
        self->now->cells[address + i] = (stack_cell){0};
        self->cell_types[address + i] = type_of_cell(of, i);
    }
    self->now->top += of->cells;
    return address;
}

target cells_at(int address, const type *of) {
    return (target){.array = ON_STACK, .places = {address, address, 0}, .stride = of->cells, .count = 1};
}

void mark_read(node_marks *writers) {
    if (!writers || writers->is_needed) return;
    writers->is_needed = true;
    mark_read(writers->joined[0]);
    mark_read(writers->joined[1]);
}

static const value *load_cell(machine *self, const value *pointer, int offset, const node *at) {
    const value *found = NULL;
    for (const target *next = pointer->target; next; next = next->other) {
        const target from = settle_target(next, pointer);
        if (from.array == NOWHERE) continue;
        EACH_PLACE(place, from.places) {
            if (from.array == ON_STACK) mark_read(self->now->cells[place + offset].writers);
            const value *one = from.array == ON_STACK ? self->now->cells[place + offset].value
                                                      : load_from_scene(self, &from, place + offset, at);
            found = join_values(self, found, narrowed(self, self->now, one));
        }
    }
    return found;
}

const value *load(machine *self, const value *pointer, const type *of, const node *at) {
    if (of->kind == TYPE_RECORD || of->kind == TYPE_ARRAY) {
        value *whole = new_value(&self->maker, (bounds){0, of->cells});
        whole->cells = NEW_ARRAY(&self->maker.arena, const value *, of->cells);
        for (int i = 0; i < of->cells; i++) whole->cells[i] = load_cell(self, pointer, i, at);
        return whole;
    }
    const value *found = load_cell(self, pointer, 0, at);
    // A pointer may have been cast to another signedness. The magnitude of a wrapped value may be one past its type.
    const bounds held = {of->range.low, of->range.high + 1};
    if (found && (of->kind != TYPE_INTEGER || contains(held, found->range))) return found;
    return of->kind == TYPE_POINTER ? new_pointer(&self->maker, (target){.array = NOWHERE})
                                    : new_value(&self->maker, of->range);
}

static void store_on_stack(machine *self, int address, stack_cell stored, bool is_certain) {
    stack_cell *held = &self->now->cells[address];
    if (!is_certain)
        stored = (stack_cell){join_values(self, narrowed(self, self->now, held->value), stored.value),
                              join_writers(self, held->writers, stored.writers)};
    *held = stored;
}

void store(machine *self, const value *pointer, const type *of, const value *stored, node *at) {
    for (const target *next = pointer->target; next; next = next->other) {
        const target to = settle_target(next, pointer);
        if (to.array == NOWHERE) continue;
        const bool is_certain = !pointer->target->other && to.places.first == to.places.last;
        EACH_PLACE(place, to.places) {
            for (int i = 0; i < of->cells; i++) {
                const value *part = stored->cells ? stored->cells[i] : stored;
                if (to.array == ON_STACK)
                    store_on_stack(self, place + i, (stack_cell){part, &at->marks}, is_certain);
                else if (part)
                    store_in_scene(self, &to, place + i, part, is_certain, at);
            }
        }
    }
}
