#include "vm/cli/jdk.h"

#include "support/containers.h"
#include "support/string_list.h"
#include "vm/classfile/classfile.h"
#include "vm/host/jdk_image.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

#define INSTALL_FOLDERS "{/usr/lib/jvm,/usr/lib64/jvm,/usr/java,/opt/java,/opt,~/.sdkman/candidates/java,~/.jdks}/*"

// Some builds have no release file. The version of their own class files tells the release, though not the update.
static char *version_of_classes(const char *home) {
    enum { MAJOR_VERSION_AT = 7 };
    OWNED_TEXT path = text_format("%s/lib/modules", home);
    Error err;
    JdkImage *image = jdk_image_open(path, &err);
    if (!image) return NULL;
    JdkResource object = {0};
    const bool found =
        jdk_image_find(image, "/java.base/java/lang/Object.class", &object) && object.size > MAJOR_VERSION_AT;
    char *version = found ? text_format("%d", object.bytes[MAJOR_VERSION_AT] - CLASS_VERSION_OF_RELEASE_0) : NULL;
    jdk_image_close(image);
    return version;
}

char *jdk_version(const char *home) {
    char *path = text_format("%s/release", home);
    FILE *release = fopen(path, "re");
    free(path);
    if (!release) return version_of_classes(home);
    char line[256], version[64] = "";
    while (!version[0] && fgets(line, sizeof line, release)) sscanf(line, "JAVA_VERSION=\"%63[^\"]", version);
    fclose(release);
    return version[0] ? text_copy(version) : NULL;
}

static const JavaRelease *release_of_version(const char *version) { return release_find(strtol(version, NULL, 10)); }
static bool is_supported(const char *version) { return release_of_version(version) != NULL; }

const JavaRelease *jdk_release(const char *home) {
    OWNED_TEXT version = jdk_version(home);
    return version ? release_of_version(version) : NULL;
}

static bool has_image(const char *home) {
    char *path = text_format("%s/lib/modules", home);
    bool readable = access(path, R_OK) == 0;
    free(path);
    return readable;
}

// The home of the `java` in a folder of commands, which is often a link into the JDK.
static char *home_of_commands(const char *folder) {
    char *java = text_format("%s/java", folder);
    char *home = realpath(java, NULL);
    free(java);
    if (home && text_ends_with(home, "/bin/java")) home[strlen(home) - strlen("/bin/java")] = '\0';
    return home;
}

// The folder itself, or for a prefix such as a conda environment, the JDK that its bin/java leads to.
static char *home_of_prefix(const char *prefix) {
    if (has_image(prefix)) return realpath(prefix, NULL);
    char *commands = text_format("%s/bin", prefix);
    char *home = home_of_commands(commands);
    free(commands);
    return home;
}

typedef struct {
    int32_t oldest; // the least release that will do
    char *found;
    char *unsupported; // the first JDK of another version, described
} Search;

// Takes over `home`, which may be NULL.
static void consider(Search *search, char *home) {
    char *version = home && !search->found ? jdk_version(home) : NULL;
    if (version && is_supported(version) && release_of_version(version)->feature >= search->oldest && has_image(home))
        search->found = text_copy(home);
    else if (version && !is_supported(version) && !search->unsupported)
        search->unsupported = text_format("%s is Java %s", home, version);
    free(version);
    free(home);
}

static void search_environment(Search *search) {
    const char *java_home = getenv("JAVA_HOME"), *path = getenv("PATH");
    if (java_home) consider(search, home_of_prefix(java_home));
    StringList folders = string_list_split(path ? path : "", ':');
    for (ptrdiff_t i = 0; i < arrlen(folders) && !search->found; i++) consider(search, home_of_commands(folders[i]));
    string_list_free(&folders);
}

static void search_install_folders(Search *search) {
    glob_t folders = {0};
    if (glob(INSTALL_FOLDERS, GLOB_BRACE | GLOB_TILDE, NULL, &folders) == 0)
        for (size_t i = 0; i < folders.gl_pathc; i++) consider(search, home_of_prefix(folders.gl_pathv[i]));
    globfree(&folders);
}

char *jdk_find(const char *wanted, Error *err) {
    Search search = {0};
    if (wanted) {
        consider(&search, home_of_prefix(wanted));
    } else {
        search_environment(&search);
        const bool passed_over = search.unsupported != NULL;
        if (!search.found) search_install_folders(&search);
        if (search.found && passed_over)
            fprintf(stderr, "tenure: note: %s, and Tenure runs on Java " RELEASE_NAMES "; using %s\n",
                    search.unsupported, search.found);
    }
    const char *remedy = "install one, such as openjdk-17-jdk-headless, or name one with --jdk";
    if (!search.found && search.unsupported)
        error_set(err, "%s, and Tenure runs on Java " RELEASE_NAMES "; %s", search.unsupported, remedy);
    else if (!search.found && wanted)
        error_set(err, "%s is no JDK: it lacks lib/modules; %s", wanted, remedy);
    else if (!search.found)
        error_set(err, "found no JDK in JAVA_HOME, on PATH or in /usr/lib/jvm; %s", remedy);
    free(search.unsupported);
    return search.found;
}

void jdk_suggest_newer(const char *home, const JavaRelease *release, int32_t wanted) {
    const JavaRelease *enough = java_releases;
    while (enough < java_releases + RELEASE_COUNT && enough->feature < wanted) enough++;
    Search search = {.oldest = wanted};
    search_environment(&search);
    search_install_folders(&search);
    fprintf(stderr, "tenure: a class was compiled for Java %d, and %s is Java %d; ", wanted, home, release->feature);
    if (search.found)
        fprintf(stderr, "run it with --jdk %s\n", search.found);
    else if (enough < java_releases + RELEASE_COUNT)
        fprintf(stderr, "install a JDK %d, and name it with --jdk\n", enough->feature);
    else
        fputs("Tenure runs on Java " RELEASE_NAMES ", so compile it for one of those with --release\n", stderr);
    free(search.found);
    free(search.unsupported);
}
