#include "vm/classfile/classfile.h"

#include "support/containers.h"
#include "vm/classfile/parser.h"

enum { PREVIEW_MINOR_VERSION = 0xFFFF };
static const uint32_t MAGIC = 0xCAFEBABE;

static bool check_version(const Parser *p) {
    uint32_t major = p->file->major_version, minor = p->file->minor_version;
    const uint16_t newest = p->options->newest_version ? p->options->newest_version : p->file->major_version;
    const char *name = parser_class_name(p), *problem;
    Error *err = &p->fault->error;
    p->fault->error_class = "java/lang/UnsupportedClassVersionError";
    if (major > newest) p->fault->release_wanted = (int32_t)major - CLASS_VERSION_OF_RELEASE_0;
    if (major > newest)
        return error_set(err,
                         "%s has been compiled by a more recent version of the Java Runtime (class file version "
                         "%u.%u), this version of the Java Runtime only recognizes class file versions up to %d.0",
                         name, major, minor, newest);
    if (major < JAVA_1)
        problem = "an invalid major version";
    else if (major < JAVA_12 || minor == 0)
        return true;
    else if (minor != PREVIEW_MINOR_VERSION)
        problem = "an invalid non-zero minor version";
    else if (major != newest)
        problem = "preview features that are unsupported";
    else
        return p->options->enable_preview ||
               error_set(err,
                         "Preview features are not enabled for %s (class file version %u.%u). Try running with "
                         "'--enable-preview'",
                         name, major, minor);
    return error_set(err, "%s (class file version %u.%u) was compiled with %s", name, major, minor, problem);
}

static bool parse_header(Parser *p) {
    uint32_t magic = read_u4(&p->in);
    p->file->minor_version = read_u2(&p->in);
    p->file->major_version = read_u2(&p->in);
    if (magic != MAGIC || p->in.overrun) return parser_refuse(p, "Incompatible magic value %u", magic);
    return check_version(p);
}

static bool parse_access(Parser *p) {
    uint16_t access = read_u2(&p->in);
    if ((access & ACC_MODULE) && p->file->major_version >= JAVA_9) {
        p->fault->error_class = "java/lang/NoClassDefFoundError";
        return error_set(&p->fault->error, "%s is not a class because access_flag ACC_MODULE is set",
                         parser_class_name(p));
    }
    if (p->module_tag) return parser_refuse(p, "Unknown constant tag %u", p->module_tag);
    p->file->access = access & ~(ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC); // those are for InnerClasses alone
    return check_class_access(p, &p->file->access);
}

static bool parse_names(Parser *p) {
    ClassFile *file = p->file;
    uint16_t super_class;
    if (!parser_read_index(p, CONSTANT_CLASS, "this class", &file->this_class)) return false;
    file->name = constant_text(file, file->this_class);
    if (file->name->text[0] == '[') return parser_refuse(p, "Bad class name");
    if (!parser_read_optional_index(p, CONSTANT_CLASS, "superclass", &super_class)) return false;
    if (!super_class)
        return symbol_is(file->name, "java/lang/Object") || parser_refuse(p, "Invalid superclass index 0");
    file->super_name = constant_text(file, super_class);
    if (file->super_name->text[0] == '[') return parser_refuse(p, "Bad superclass name");
    return !(file->access & ACC_INTERFACE) || symbol_is(file->super_name, "java/lang/Object") ||
           parser_refuse(p, "Interfaces must have java.lang.Object as superclass");
}

static bool parse_interfaces(Parser *p) {
    const ClassFile *file = p->file;
    if (!parser_read_classes(p, "interface name", &p->file->interfaces)) return false;
    if (p->options->trusted) return true;
    struct {
        const Symbol *key;
    } *seen = NULL, entry;
    bool ok = true;
    for (uint16_t i = 0; ok && i < file->interfaces.count; i++) {
        entry.key = constant_text(file, file->interfaces.items[i]);
        hmputs(seen, entry);
        if (entry.key->text[0] == '[')
            ok = parser_refuse(p, "Bad interface name");
        else if (hmlen(seen) == i)
            ok = parser_refuse(p, "Duplicate interface name \"%s\"", entry.key->text);
    }
    hmfree(seen);
    return ok;
}

static bool parse_end(Parser *p) {
    return reader_remaining(&p->in) == 0 ||
           parser_report(p, "Extra bytes at the end of class file %s", p->file->name->text);
}

ClassFile *classfile_parse(SymbolTable *symbols, const uint8_t *bytes, size_t size, const ParseOptions *options,
                           ClassFault *fault) {
    ClassFile *file = NEW(ClassFile);
    file->bytes = memory_copy(bytes, size);
    file->size = (uint32_t)size;
    Parser p = {reader_over(file->bytes, file->size), symbols, options, file, fault, 0};
    if (parse_header(&p) && parse_constants(&p) && parse_access(&p) && parse_names(&p) && parse_interfaces(&p) &&
        parse_fields(&p) && parse_methods(&p) && parse_class_attributes(&p) && parse_end(&p))
        return file;
    classfile_free(symbols, file);
    return NULL;
}

void classfile_free(SymbolTable *symbols, ClassFile *file) {
    for (uint16_t i = 1; i < file->constant_count; i++)
        if (file->tags[i] == CONSTANT_UTF8) symbol_release(symbols, file->constants[i].utf8);
    for (ptrdiff_t i = 0; i < arrlen(file->blocks); i++) free(file->blocks[i]);
    arrfree(file->blocks);
    free(file->bytes);
    free(file);
}
