#include "vm/host/platform.h"

#include "support/memory.h"
#include "vm/host/door.h"
#include "vm/host/time_zone.h"

#include <grp.h>
#include <langinfo.h>
#include <locale.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

static int64_t seconds_east_of_gmt(void) {
    struct tm local;
    return localtime_r(&(time_t){time(NULL)}, &local) ? local.tm_gmtoff : 0;
}

static int64_t number_now(HostNumber which) {
    switch (which) {
    case HOST_PROCESS_ID: return getpid();
    case HOST_USER_ID: return getuid();
    case HOST_EFFECTIVE_USER_ID: return geteuid();
    case HOST_GROUP_ID: return getgid();
    case HOST_EFFECTIVE_GROUP_ID: return getegid();
    case HOST_DESCRIPTOR_LIMIT: return getdtablesize();
    case HOST_SECONDS_EAST_OF_GMT: return seconds_east_of_gmt();
    }
    UNREACHABLE("host number %d", which);
}

int64_t host_number(Host *host, HostNumber which) {
    int64_t number = door_enter(host, CALL_NUMBER) ? number_now(which) : 0;
    door_numbers(host, &number, sizeof number);
    door_require(host, number >= INT32_MIN && number <= UINT32_MAX);
    return number;
}

int32_t host_process_id(Host *host) {
    host_end_sharing(host);
    return (int32_t)host_number(host, HOST_PROCESS_ID);
}

static char *copy_if_any(const char *text) {
    char *copy = text ? text_copy(text) : NULL;
    errno = ENOENT;
    return copy;
}

// The process's own locale stays "C", so that nothing else in Tenure depends on the environment.
static char *locale_text(nl_item item) {
    locale_t locale = newlocale(LC_ALL_MASK, "", (locale_t)0);
    if (!locale) return text_copy(nl_langinfo(item));
    char *text = text_copy(nl_langinfo_l(item, locale));
    freelocale(locale);
    return text;
}

static char *time_zone(void) {
    const char *variable = getenv("TZ");
    char *zone = variable && *variable ? text_copy(variable + (*variable == ':')) : time_zone_of_system("");
    if (zone && strncmp(zone, "posix/", strlen("posix/")) == 0)
        memmove(zone, zone + strlen("posix/"), strlen(zone) - strlen("posix/") + 1);
    return zone;
}

static char *user_home(void) {
    const struct passwd *user = getpwuid(getuid());
    return copy_if_any(user ? user->pw_dir : NULL);
}

static char *text_now(HostText which) {
    struct utsname system = {0};
    switch (which) {
    case HOST_CURRENT_DIRECTORY: return getcwd(NULL, 0);
    case HOST_MACHINE_NAME: return uname(&system) == 0 ? text_copy(system.nodename) : NULL;
    case HOST_OS_VERSION: return uname(&system) == 0 ? text_copy(system.release) : NULL;
    case HOST_PROCESSOR: return uname(&system) == 0 ? text_copy(system.machine) : NULL;
    case HOST_USER_HOME: return user_home();
    case HOST_TIME_ZONE: return time_zone();
    case HOST_CHARSET: return locale_text(CODESET);
    case HOST_MESSAGE_LOCALE: return locale_text(_NL_LOCALE_NAME(LC_MESSAGES));
    case HOST_FORMAT_LOCALE: return locale_text(_NL_LOCALE_NAME(LC_CTYPE));
    }
    UNREACHABLE("host text %d", which);
}

int32_t host_text(Host *host, HostText which, char **text) { return DOOR_TEXT(host, TEXT, text, text_now(which)); }

static int64_t join_environment(char **block) {
    size_t size = 0;
    for (char **entry = environ; *entry; entry++) size += strlen(*entry) + 1;
    char *end = *block = memory_zeroed(size + 1, 1);
    for (char **entry = environ; *entry; entry++) end = stpcpy(end, *entry) + 1;
    return (int64_t)size;
}

int64_t host_environment(Host *host, char **block) {
    *block = NULL;
    int64_t size = DOOR(host, ENVIRONMENT, DOOR_BLOB_LIMIT, join_environment(block));
    if (size >= 0) *block = door_blob(host, *block, (size_t)size);
    return size;
}

char *host_environment_value(Host *host, const char *name) {
    char *value;
    DOOR_TEXT(host, VARIABLE, &value, copy_if_any(getenv(name)));
    return value;
}

static char *account_name(HostAccounts accounts, uint32_t id) {
    const struct passwd *user = accounts == HOST_USERS ? getpwuid(id) : NULL;
    const struct group *group = accounts == HOST_GROUPS ? getgrgid(id) : NULL;
    if (group) return text_copy(group->gr_name);
    return copy_if_any(user ? user->pw_name : NULL);
}

int32_t host_account_name(Host *host, HostAccounts accounts, uint32_t id, char **name) {
    return DOOR_TEXT(host, ACCOUNT_NAME, name, account_name(accounts, id));
}

static int64_t account_id(HostAccounts accounts, const char *name) {
    const struct passwd *user = accounts == HOST_USERS ? getpwnam(name) : NULL;
    const struct group *group = accounts == HOST_GROUPS ? getgrnam(name) : NULL;
    if (user) return user->pw_uid;
    if (group) return group->gr_gid;
    return door_fail(ENOENT);
}

int64_t host_account_id(Host *host, HostAccounts accounts, const char *name) {
    return DOOR(host, ACCOUNT_ID, UINT32_MAX, account_id(accounts, name));
}

bool host_is_terminal(Host *host, int32_t fd) {
    return DOOR(host, IS_TERMINAL, 1, isatty(descriptor_os(host, fd))) > 0;
}

static int set_echo(Host *host, bool on) {
    struct termios settings;
    if (tcgetattr(STDIN_FILENO, &settings) != 0) return -1;
    bool was_on = settings.c_lflag & ECHO;
    if (!host->echo_changed) host->echo_at_start = was_on;
    host->echo_changed = true;
    settings.c_lflag = on ? settings.c_lflag | ECHO : settings.c_lflag & ~(tcflag_t)ECHO;
    return tcsetattr(STDIN_FILENO, TCSANOW, &settings) == 0 ? was_on : -1;
}

int32_t host_terminal_echo(Host *host, bool on) { return (int32_t)DOOR(host, TERMINAL_ECHO, 1, set_echo(host, on)); }

void terminal_restore(Host *host) {
    if (host->echo_changed) set_echo(host, host->echo_at_start);
}
