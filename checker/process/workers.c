#include "process/workers.h"

#include "process/machine.h"
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t id; // 0 when idle.
    size_t job;
} Worker;

unsigned count_cores(void) {
    cpu_set_t cores; // Slurm allows a job only some of a node's.
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (unsigned)CPU_COUNT(&cores) : 1;
}

// One line that changes on a terminal; elsewhere, a line for each tenth.
static void show_progress(const Jobs *jobs, size_t done) {
    enum { TENTHS = 10 };
    if (!jobs->title) return;
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%s: %zu of %zu%s", jobs->title, done, jobs->count,
                done == jobs->count ? "\n" : "");
    else if (done * TENTHS / jobs->count != (done - 1) * TENTHS / jobs->count)
        fprintf(stderr, "%s: %zu of %zu\n", jobs->title, done, jobs->count);
}

static Worker start_job(const Jobs *jobs, size_t job) {
    fflush(NULL);
    pid_t id = fork();
    if (id < 0) machine_fault("no process can be started", NULL, TRY_AGAIN);
    if (id) return (Worker){id, job};
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    jobs->run(jobs->context, job);
    exit(EXIT_SUCCESS);
}

static void finish_a_job(const Jobs *jobs, Worker *workers, unsigned count) {
    for (;;) {
        int status = 0;
        pid_t id = wait(&status);
        if (id < 0) fatal("cannot wait for a worker: %s", strerror(errno));
        for (Worker *worker = workers; worker < workers + count; worker++) {
            if (worker->id != id) continue;
            worker->id = 0;
            if (jobs->on_end) jobs->on_end(jobs->context, worker->job, status != 0);
            return;
        }
    }
}

size_t run_jobs(const Jobs *jobs, unsigned at_a_time) {
    Worker *workers = pool_alloc(at_a_time * sizeof *workers);
    size_t next = 0, started = 0, busy = 0;
    for (size_t done = 0; done < jobs->count;) {
        PoolMark mark = pool_mark();
        if (next == jobs->count || busy == at_a_time) {
            finish_a_job(jobs, workers, at_a_time);
            busy--;
            show_progress(jobs, ++done);
        } else if (jobs->is_needed && !jobs->is_needed(jobs->context, next)) {
            next++;
            show_progress(jobs, ++done);
        } else {
            Worker *idle = workers;
            while (idle->id) idle++;
            *idle = start_job(jobs, next++);
            busy++, started++;
        }
        pool_release(mark);
    }
    return started;
}
