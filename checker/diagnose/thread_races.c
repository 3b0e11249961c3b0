// Threads of one kernel that use each other's bytes with nothing to order them.
#include "diagnose/evidence.h"

static Finding *blame_race(Evidence *evidence, const ThreadRace *race, Cause cause,
                           const char *deed) {
    const Call *launch = &evidence->seen->calls[race->launch];
    Place where = place(evidence, race->site);
    Finding *finding = add_finding(
        &evidence->findings, cause, where.file ? where : place(evidence, launch->site),
        "%s %s byte %zu of %s, which %s changes", thread_name(launch, race->thread), deed,
        race->offset, buffer_name(evidence, &race->buffer), thread_name(launch, race->changer));
    finding->severity = SEVERITY_WARNING;
    finding->order = race->order;
    finding->buffer = race->buffer.id;
    add_related(finding, place(evidence, race->changed_at), "changed here");
    add_related(finding, place(evidence, launch->site), "launched here");
    return finding;
}

static void diagnose_race(Evidence *evidence, const ThreadRace *race) {
    if (race->is_store) {
        // It may be meant that any one of them wins.
        if (!race->changes || !evidence->went_wrong) return;
        Finding *finding = blame_race(evidence, race, CAUSE_THREADS_COLLIDE, "overwrites");
        add_detail(finding,
                   "Threads run in no set order, so either value may be the one that stays.");
        finding->is_guess = true;
    } else if (race->changes) {
        add_detail(blame_race(evidence, race, CAUSE_THREADS_COLLIDE, "updates"),
                   "More than one thread works on this element. On a GPU two of them can read the "
                   "old value at once, and then one's work is lost.");
    } else if (race->meets_atomic) {
        return;
    } else if (race->buffer.memory == MEMORY_SHARED) {
        add_detail(blame_race(evidence, race, CAUSE_MISSING_BARRIER, "reads"),
                   "No __syncthreads lies between the two, so either may come first.");
    } else if (evidence->went_wrong) {
        // Some methods converge whichever value they find.
        Finding *finding = blame_race(evidence, race, CAUSE_IN_PLACE_NEIGHBOURS, "reads");
        add_detail(
            finding,
            "Threads run in no set order, so it may find the old value there or the new one.");
        finding->is_guess = true;
    }
}

void diagnose_thread_races(Evidence *evidence) {
    // A wrong stride or index also makes threads meet in an allocation, and says more.
    bool is_explained = false;
    FOR_EACH(const Finding, finding, &evidence->findings)
        is_explained |=
            finding->severity != SEVERITY_NOTE && CAUSES[finding->cause].level != LEVEL_SYMPTOM;
    for (size_t i = 0; i < evidence->seen->thread_race_count; i++) {
        const ThreadRace *race = &evidence->seen->thread_races[i];
        if (!is_explained || race->buffer.memory == MEMORY_SHARED) diagnose_race(evidence, race);
    }
}
