#include "specs/probes.h"

enum {
    GRID_ROWS = 65535,        // The most blocks along y or z.
    MANY_ROWS = 524289,       // More than a grid of eight rows a block can take.
    LONG_ROW = (1 << 26) + 3, // A float rounds this down.
    USUAL_STEPS = 1 << 19, // Enough for a thread of a grid of 32,768 to loop through the largest.
    STEPS_FOR_A_HOST_LOOP = 1 << 23
};

// By rank. The last has a quarter more than 2^32 elements, so that a count or an index that wraps
// round leaves out a fifth of them or more.
static const Shape SMALL[] = {{1153, 1, 1}, {67, 35, 1}, {35, 11, 7}};
static const Shape MILLION[] = {{1048573, 1, 1}, {1021, 1019, 1}, {1021, 1019, 1}};
static const Shape BILLIONS[] = {
    {((size_t)5 << 30) + 129, 1, 1}, {163841, 32769, 1}, {1749, 1751, 1753}};

static size_t at_most(size_t side, size_t limit) {
    return limit && limit < side ? limit : side;
}

static void add_probe(Probes *probes, const Spec *spec, Shape shape, size_t steps) {
    shape = (Shape){at_most(shape.width, spec->longest_side),
                    at_most(at_most(shape.height, spec->longest_side), spec->most_rows),
                    at_most(at_most(shape.depth, spec->longest_side), spec->most_slices)};
    if (!shape.width || (spec->most_elements && element_count(shape) > spec->most_elements)) return;
    FOR_EACH(const Probe, earlier, probes)
        if (memcmp(&earlier->shape, &shape, sizeof shape) == 0) return;
    Settings settings = {
        .is_probe = true, .runs_every_thread = !probes->count, .probe_steps = steps};
    APPEND(probes, (Probe){shape, settings});
}

Probes choose_probes(const Spec *spec) {
    Probes probes = {0};
    add_probe(&probes, spec, SMALL[spec->rank - 1], STEPS_FOR_A_HOST_LOOP);
    add_probe(&probes, spec, MILLION[spec->rank - 1], STEPS_FOR_A_HOST_LOOP);
    add_probe(&probes, spec, spec->large_shape, USUAL_STEPS);
    static const size_t SIDES_TO_TRY[] = {GRID_ROWS, MANY_ROWS};
    for (size_t i = 0; i < COUNT_OF(SIDES_TO_TRY); i++) {
        if (spec->rank >= 2) add_probe(&probes, spec, (Shape){1, SIDES_TO_TRY[i], 1}, USUAL_STEPS);
        if (spec->rank == 3) add_probe(&probes, spec, (Shape){1, 1, SIDES_TO_TRY[i]}, USUAL_STEPS);
    }
    add_probe(&probes, spec, (Shape){LONG_ROW, 1, 1}, USUAL_STEPS);
    add_probe(&probes, spec, BILLIONS[spec->rank - 1], USUAL_STEPS);
    return probes;
}

// One block for each row or slice is a fair answer, though it ends where a grid's y and z do.
static bool is_fairly_refused(const Case *probe, const Observations *seen) {
    Shape shape = probe->shape;
    if (shape.width <= GRID_ROWS && shape.height <= GRID_ROWS && shape.depth <= GRID_ROWS)
        return false;
    FOR_EACH_CALL(call, seen)
        if (call->refusal.rule == RULE_GRID_AXIS && call->refusal.axis != X) return true;
    return false;
}

bool is_probe_complete(const Case *probe, const Observations *seen) {
    StopKind stop = seen->stop.kind;
    return stop != STOP_PROBE_CUT && stop != STOP_TIME_LIMIT && stop != STOP_MEMORY_LIMIT &&
           stop != STOP_NO_ADDRESSES && !is_fairly_refused(probe, seen);
}

static bool has_same_origin(const Buffer *a, const Buffer *b) {
    return equal(a->name, b->name) && same_site(a->allocated_at, b->allocated_at) &&
           !a->layout.pitch == !b->layout.pitch;
}

// A line may allocate several buffers, which are then told apart by their order.
static const Reach *find_twin(const Reach *reach, const Observations *own,
                              const Observations *other) {
    size_t earlier = 0;
    for (const Reach *each = own->reaches; each < reach; each++)
        earlier += has_same_origin(&each->buffer, &reach->buffer);
    for (const Reach *each = other->reaches; each < other->reaches + other->reach_count; each++)
        if (has_same_origin(&each->buffer, &reach->buffer) && !earlier--) return each;
    return NULL;
}

static bool is_whole(const Reach *reach, User user) {
    return reach->users[user].end >= reach->data_bytes;
}

static bool is_short(const Case *probe, const Observations *seen, const Reach *reach, User user) {
    Shape shape = probe->shape;
    bool is_one_line = (shape.width > 1) + (shape.height > 1) + (shape.depth > 1) == 1;
    bool is_exact = user < KERNELS_READ || (is_one_line && seen->reach_certainty == REACH_EXACT);
    return reach->users[user].end < reach->data_bytes - (is_exact ? 0 : reach->data_bytes / 8);
}

// A staging buffer or a table need not be used in full.
static bool holds_the_data(const Case *probe, const Reach *reach) {
    return reach->buffer.is_callers || reach->data_bytes >= element_count(probe->shape);
}

Shortfall find_shortfall(const Case *probe, const Observations *seen, const Observations *first) {
    for (const Reach *reach = seen->reaches; reach < seen->reaches + seen->reach_count; reach++) {
        const Reach *small = find_twin(reach, seen, first);
        for (User user = 0; small && holds_the_data(probe, reach) && user < USERS; user++) {
            // At this size, a kernel may do what a copy did, or the other way round.
            User other = (user + KERNELS_READ) % USERS;
            bool has_changed_route =
                !is_whole(small, other) && !is_short(probe, seen, reach, other);
            if (is_whole(small, user) && is_short(probe, seen, reach, user) && !has_changed_route)
                return (Shortfall){reach, &small->users[user], user};
        }
    }
    return (Shortfall){0};
}
