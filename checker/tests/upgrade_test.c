// A learner who is at work in the first release moves to this one, with a few corrections added.
#include "tests/support.h"

#define FIRST_RELEASE "71ddbf1"

// The learner's two copies.
#define UNPACKED "perfect-pitch-student"
#define CLONE "clone"

// Unoptimised, the checker builds in a third of the time.
#define MAKE "make BACKEND=cpu CFLAGS=-O0 "

SUITE(upgrade);

static const char *succeed(const char *folder, const char *commands) {
    Ran ran = shell(scratch_path(folder), "set -e; %s", commands);
    cr_assert_eq(ran.status, 0, "%s\n%s", commands, ran.output);
    return ran.output;
}

// Solves exercise 1, begins exercise 2 and leaves exercise 3 alone.
static void work_in(const char *folder) {
    succeed(folder, "git -C \"$COURSE\" show " FIRST_RELEASE
                    ":solutions/01-first-round-trip/exercise.cu >exercises/01-first-round-trip/"
                    "exercise.cu; echo '// Mine.' >>exercises/02-check-every-call/exercise.cu");
    succeed(folder, MAKE "check EX=1; " MAKE "hint EX=2");
}

// Changes two starters and the checker, and moves a source. With both copies, nothing would link.
static void correct(const char *folder) {
    succeed(folder, "for starter in checker/specs/0[23]-*/starter.cu; do"
                    "  echo '// Corrected.' >>$starter; done;"
                    "sed -i 's/Usage: pitchcheck COMMAND/Corrected: &/' checker/cli/main.c;"
                    "mv checker/cli/main.c checker/cli/moved.c");
}

static void expect_upgrade(const char *folder) {
    const char *output = succeed(folder, "cd exercises/03-*; CFLAGS=-O0 make progress");
    EXPECT_HAS(output, "1 of ");
    EXPECT_HAS(output, "03-one-thread-per-element has a corrected starter.\n");
    EXPECT_HAS(output, "02-check-every-call has a corrected starter. Your answer is not changed.");
    succeed(folder, "diff -r ../before/.progress .progress;"
                    "for file in exercises/0[12]-*/exercise.cu; do cmp ../before/$file $file; done;"
                    "for spec in checker/specs/[0-9]*; do case $spec in */0[12]-*) ;;"
                    "  *) cmp $spec/starter.cu exercises/${spec##*/}/exercise.cu ;; esac; done");
    EXPECT_HAS(succeed(folder, "build/pitchcheck --help"), "Corrected: ");
    EXPECT_LACKS(succeed(folder, MAKE "progress"), "corrected");
}

// Packs the student edition of the course in `folder`, and unpacks it in the scratch folder. Its
// book is a stand-in, since the real one is slow to build.
static void hand_out(const char *folder) {
    succeed(folder, "mkdir -p build/book; echo Book >build/book/index.html;"
                    "checker/package/dist.sh student build;"
                    "tar -xf build/perfect-pitch-student.tar.gz -C ..");
}

static void upgrade_by_unpacking(void) {
    fresh_course("new");
    correct("new");
    hand_out("new");
    expect_upgrade(UNPACKED);
    EXPECT_HAS(succeed(UNPACKED, "build/pitchcheck --version"), " (archive ");
}

// Upstream keeps the released exercise.cu files, as frozen-starters.sh demands.
static void upgrade_by_pulling(void) {
    succeed("old", "rm -r checker book; (cd \"$COURSE\";"
                   " tar -c Makefile .gitignore checker book exercises/*/Makefile"
                   " exercises/pictures.h exercises/data) | tar -x");
    correct("old");
    succeed("old", "git add .; git -c user.name=a -c user.email=a@example.org"
                   " -c commit.gpgsign=false commit -qm Correct");
    succeed(CLONE, "git -c pull.rebase=false pull -q");
    expect_upgrade(CLONE);
    const char *commit = succeed(CLONE, "printf '(commit %s)' $(git rev-parse --short=7 HEAD)");
    EXPECT_HAS(succeed(CLONE, "build/pitchcheck --version"), commit);
}

// One test, so that the first release is built only once.
Test(upgrade, from_the_first_release_by_archive_and_by_git) {
    if (shell(course_root(), "git cat-file -e " FIRST_RELEASE "^{commit}").status != 0)
        cr_skip_test("this copy's history lacks the first release, commit " FIRST_RELEASE);
    succeed("",
            "git clone -qn --shared \"$COURSE\" old;"
            "git -C old checkout -qB course " FIRST_RELEASE "; git clone -q --shared old " CLONE);
    hand_out("old");
    work_in(UNPACKED);
    succeed(UNPACKED, "mkdir ../before; cp -R .progress exercises ../before;"
                      "cp -a .progress exercises build ../" CLONE);
    upgrade_by_unpacking();
    upgrade_by_pulling();
}

// The learner never runs make in the edition that has withdrawn.md.
Test(upgrade, from_one_corrected_archive_to_another) {
    static const char BUILD_A_PART[] = MAKE "starters build/objects/base/hash.o";
    fresh_course("new");
    hand_out("new");
    succeed(UNPACKED, BUILD_A_PART);
    succeed("new", "echo '// First.' >>checker/specs/03-one-thread-per-element/starter.cu");
    hand_out("new");
    succeed(UNPACKED, BUILD_A_PART);
    succeed(UNPACKED, "touch lessons/my-notes.md");

    succeed("new", "touch lessons/withdrawn.md");
    hand_out("new");
    succeed("new", "rm lessons/withdrawn.md; echo 'int corrected;' >>checker/base/hash.c;"
                   "echo '// Second.' >>checker/specs/03-one-thread-per-element/starter.cu");
    hand_out("new");
    succeed(UNPACKED, BUILD_A_PART);
    EXPECT_HAS(succeed(UNPACKED, "nm build/objects/base/hash.o"), "corrected");
    EXPECT_HAS(succeed(UNPACKED, "cat exercises/03-*/exercise.cu"), "// Second.");
    const char *lessons = succeed(UNPACKED, "ls lessons");
    EXPECT_HAS(lessons, "my-notes.md");
    EXPECT_LACKS(lessons, "withdrawn.md");
}
