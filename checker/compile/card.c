#include "compile/card.h"

#include <dlfcn.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define DRIVER "libcuda.so.1"

// From cuda.h, which the checker is built without. Each function returns 0 for success.
enum { ATTRIBUTE_CAPABILITY_MAJOR = 75, ATTRIBUTE_CAPABILITY_MINOR = 76 };
typedef int Init(unsigned flags);
typedef int DeviceGet(int *device, int ordinal);
typedef int DeviceGetAttribute(int *value, int attribute, int device);

enum { DRIVER_SECONDS = 30 };

bool has_gpu_driver(void) {
    void *driver = dlopen(DRIVER, RTLD_LAZY);
    if (driver) dlclose(driver);
    return driver;
}

static int ask_driver(void) {
    void *driver = dlopen(DRIVER, RTLD_LAZY);
    if (!driver) return 0;
    Init *init = (Init *)dlsym(driver, "cuInit");
    DeviceGet *get_device = (DeviceGet *)dlsym(driver, "cuDeviceGet");
    DeviceGetAttribute *get = (DeviceGetAttribute *)dlsym(driver, "cuDeviceGetAttribute");
    int device = 0, major = 0, minor = 0;
    if (!init || !get_device || !get || init(0) || get_device(&device, 0) ||
        get(&major, ATTRIBUTE_CAPABILITY_MAJOR, device) ||
        get(&minor, ATTRIBUTE_CAPABILITY_MINOR, device))
        return 0;
    return 10 * major + minor;
}

// A process of its own asks, since the driver starts threads, and a broken one may hang or crash.
unsigned card_capability(void) {
    pid_t asker = has_gpu_driver() ? fork() : -1;
    if (asker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        signal(SIGALRM, SIG_DFL);
        alarm(DRIVER_SECONDS);
        _exit(ask_driver());
    }
    int status = 0;
    bool has_answered = asker > 0 && waitpid(asker, &status, 0) == asker && WIFEXITED(status);
    return has_answered ? WEXITSTATUS(status) : 0;
}
