// Holds jdk_names.def and the tables of natives to real JDKs: the one in JAVA_HOME, and those in OTHER_JDKS.
#include "support/containers.h"
#include "tests/support/unit.h"
#include "vm/cli/jdk.h"
#include "vm/host/jdk_image.h"
#include "vm/natives/library.h"
#include "vm/runtime/jdk_lookup.h"

typedef struct {
    const char *home;
    JdkImage *image;
    SymbolTable *symbols;
    const JavaRelease *release;
    JdkNames *names;
} InstalledJdk;

static int open_jdk(void **state) {
    Error err;
    const char *home = *state;
    OWNED_TEXT path = text_format("%s/lib/modules", home);
    JdkImage *image = jdk_image_open(path, &err);
    if (!image) fail_msg("%s", err.message);
    const JavaRelease *release = jdk_release(home);
    assert_non_null(release);
    const InstalledJdk jdk = {home, image, symbol_table_new(), release, jdk_names_new(release)};
    *state = memory_copy(&jdk, sizeof jdk);
    return 0;
}

static int close_jdk(void **state) {
    InstalledJdk *jdk = *state;
    jdk_image_close(jdk->image);
    symbol_table_free(jdk->symbols);
    free(jdk->names);
    free(jdk);
    return 0;
}

static ClassFile *read_class(const InstalledJdk *jdk, const char *name) {
    OWNED_TEXT package = text_format("%.*s", (int)(strrchr(name, '/') - name), name);
    const char *module = jdk_image_package_module(jdk->image, package);
    OWNED_TEXT path = text_format("/%s/%s.class", module ? module : "", name);
    JdkResource found = {0};
    if (!jdk_image_find(jdk->image, path, &found)) {
        print_error("%s has no class %s\n", jdk->home, name);
        return NULL;
    }
    ClassFault fault;
    ClassFile *file = classfile_parse(jdk->symbols, found.bytes, found.size, &(ParseOptions){0}, &fault);
    if (!file) fail_msg("%s: %s", name, fault.error.message);
    return file;
}

static void has_every_listed_class_field_and_method(void **state) {
    const InstalledJdk *jdk = *state;
    int faults = 0;
    for (JdkClass id = 0; id < JDK_CLASS_COUNT; id++) {
        if (!jdk_class_name(jdk->names, id)) continue;
        ClassFile *file = read_class(jdk, jdk_class_name(jdk->names, id));
        OWNED_TEXT missing = file ? jdk_missing_member(jdk->names, file, id) : NULL;
        if (missing) print_error("%s: %s\n", jdk->home, missing);
        faults += !file || missing;
        if (file) classfile_free(jdk->symbols, file);
    }
    assert_int_equal(faults, 0);
}

static void assert_missing(const InstalledJdk *jdk, const ClassFile *file, JdkClass id, const char *expected) {
    OWNED_TEXT missing = jdk_missing_member(jdk->names, file, id);
    assert_non_null(missing);
    assert_non_null(strstr(missing, expected));
}

static void a_member_that_is_absent_or_of_another_kind_is_named(void **state) {
    const InstalledJdk *jdk = *state;
    ClassFile *file = read_class(jdk, "java/lang/Boolean");
    assert_missing(jdk, file, CLASS_Integer, "field java/lang/Integer.value:I");
    assert_missing(jdk, file, CLASS_Shutdown, "method java/lang/Shutdown.shutdown:()V");
    for (uint32_t i = 0; i < file->field_count; i++) file->fields[i].access |= ACC_STATIC;
    assert_missing(jdk, file, CLASS_Boolean, "field java/lang/Boolean.value:Z");
    classfile_free(jdk->symbols, file);
}

static bool declares(const ClassFile *file, const Native *entry) {
    for (uint32_t i = 0; i < file->method_count; i++) {
        const MethodInfo *method = &file->methods[i];
        if (symbol_is(method->name, entry->name) && symbol_is(method->descriptor, entry->descriptor))
            return !entry->function || method->access & ACC_NATIVE;
    }
    return false;
}

static int count_strays(const InstalledJdk *jdk, const NativeClass *table) {
    int strays = 0;
    if (!release_is(jdk->release, table->releases)) return 0;
    ClassFile *file = read_class(jdk, table->class_name);
    if (!file) return 1;
    for (const Native *entry = table->natives; entry->name; entry++) {
        assert_true(descriptor_is_valid_method(entry->descriptor, strlen(entry->descriptor)));
        if (entry->presence == IN_SOME_UPDATES || !release_is(jdk->release, entry->releases) || declares(file, entry))
            continue;
        print_error("%s has no %smethod %s.%s%s\n", jdk->home, entry->function ? "native " : "", table->class_name,
                    entry->name, entry->descriptor);
        strays++;
    }
    classfile_free(jdk->symbols, file);
    return strays;
}

static void declares_every_native_and_intrinsic(void **state) {
    int strays = 0;
    for (const NativeClass *const *family = native_library.families; *family; family++)
        for (const NativeClass *table = *family; table->class_name; table++) strays += count_strays(*state, table);
    assert_int_equal(strays, 0);
}

#define TEST(name) cmocka_unit_test_prestate_setup_teardown(name, open_jdk, close_jdk, home)

static int test_jdk(char *home) {
    const struct CMUnitTest tests[] = {
        TEST(has_every_listed_class_field_and_method),
        TEST(a_member_that_is_absent_or_of_another_kind_is_named),
        TEST(declares_every_native_and_intrinsic),
    };
    return cmocka_run_group_tests_name(home, tests, NULL, NULL);
}

int main(void) {
    int failures = test_jdk(getenv("JAVA_HOME"));
    char *others = getenv("OTHER_JDKS");
    for (char *home; (home = strsep(&others, ":"));)
        if (*home) failures += test_jdk(home);
    return failures != 0;
}
