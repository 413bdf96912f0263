// What the parts of the class file parser share. Each function that returns false has filled the parser's fault.
#pragma once

#include "vm/classfile/classfile.h"
#include "vm/classfile/reader.h"

typedef struct {
    ByteReader in;
    SymbolTable *symbols;
    const ParseOptions *options;
    ClassFile *file;
    ClassFault *fault;
    uint8_t module_tag; // of a Module or Package constant, which no class may have
} Parser;

// Each reports a ClassFormatError, or the end of the file if a read has passed it, and returns false.
// parser_refuse adds "in class file NAME".
bool parser_report(Parser *p, const char *format, ...) __attribute__((format(printf, 2, 3), cold));
bool parser_refuse(Parser *p, const char *format, ...) __attribute__((format(printf, 2, 3), cold));
const char *parser_class_name(const Parser *p);
// Zeroed memory that lives as long as the ClassFile.
void *parser_allocate(Parser *p, size_t count, size_t size);
// Each reads a pool index and checks its tag; `what` names it in the message.
bool parser_read_index(Parser *p, ConstantTag tag, const char *what, uint16_t *index);
bool parser_read_optional_index(Parser *p, ConstantTag tag, const char *what, uint16_t *index);
bool parser_read_symbol(Parser *p, const char *what, const Symbol **symbol);
// Reads a count and that many indexes of Class entries.
bool parser_read_classes(Parser *p, const char *what, IndexList *list);

bool parse_constants(Parser *p);
bool parse_fields(Parser *p);
bool parse_methods(Parser *p);
bool parse_code(Parser *p, MethodInfo *method);
bool parse_record_components(Parser *p);
bool parse_class_attributes(Parser *p);

// The VmMarks among an element's annotations. Stores Contended's group if `contended_group` is not NULL.
uint8_t parse_marks(const Parser *p, Attribute annotations, uint16_t *contended_group);

// The rules for names, descriptors and modifiers.
bool refuse_signature(Parser *p, const char *kind, const Symbol *name, const Symbol *descriptor);
bool check_field_name(Parser *p, const Symbol *name);
bool check_field_spelling(Parser *p, const Symbol *name, const Symbol *descriptor);
bool check_method_spelling(Parser *p, const Symbol *name, const Symbol *descriptor);
// Each first drops the bits that have no meaning, and adds those that old compilers left out.
bool check_class_access(Parser *p, uint16_t *access);
bool check_field_access(Parser *p, uint16_t *access);
bool check_method_access(Parser *p, const Symbol *name, uint16_t *access);

typedef enum { IN_CLASS = 1, IN_FIELD = 2, IN_METHOD = 4, IN_CODE = 8, IN_COMPONENT = 16 } AttributePlace;
enum { IN_DECLARATION = IN_CLASS | IN_FIELD | IN_METHOD | IN_COMPONENT };

// Name, places, first version, and whether it may repeat. Elsewhere or earlier, an attribute is ignored like any
// unknown one. The most frequent come first.
#define ATTRIBUTE_LIST(X)                                             \
    X(Code, IN_METHOD, JAVA_1, false)                                 \
    X(LineNumberTable, IN_CODE, JAVA_1, true)                         \
    X(LocalVariableTable, IN_CODE, JAVA_1, true)                      \
    X(StackMapTable, IN_CODE, JAVA_6, false)                          \
    X(LocalVariableTypeTable, IN_CODE, JAVA_5, true)                  \
    X(Signature, IN_DECLARATION, JAVA_5, false)                       \
    X(Exceptions, IN_METHOD, JAVA_1, true)                            \
    X(RuntimeVisibleAnnotations, IN_DECLARATION, JAVA_5, false)       \
    X(ConstantValue, IN_FIELD, JAVA_1, true)                          \
    X(SourceFile, IN_CLASS, JAVA_1, false)                            \
    X(InnerClasses, IN_CLASS, JAVA_1, false)                          \
    X(NestHost, IN_CLASS, JAVA_11, false)                             \
    X(NestMembers, IN_CLASS, JAVA_11, false)                          \
    X(EnclosingMethod, IN_CLASS, JAVA_5, false)                       \
    X(BootstrapMethods, IN_CLASS, JAVA_7, false)                      \
    X(Deprecated, IN_CLASS | IN_FIELD | IN_METHOD, JAVA_1, true)      \
    X(Synthetic, IN_CLASS | IN_FIELD | IN_METHOD, JAVA_1, true)       \
    X(MethodParameters, IN_METHOD, JAVA_1, false)                     \
    X(AnnotationDefault, IN_METHOD, JAVA_5, false)                    \
    X(Record, IN_CLASS, JAVA_16, false)                               \
    X(PermittedSubclasses, IN_CLASS, JAVA_17, false)                  \
    X(SourceDebugExtension, IN_CLASS, JAVA_1, false)                  \
    X(RuntimeVisibleParameterAnnotations, IN_METHOD, JAVA_5, false)   \
    X(RuntimeVisibleTypeAnnotations, IN_DECLARATION, JAVA_5, false)   \
    X(RuntimeInvisibleAnnotations, IN_DECLARATION, JAVA_5, false)     \
    X(RuntimeInvisibleParameterAnnotations, IN_METHOD, JAVA_5, false) \
    X(RuntimeInvisibleTypeAnnotations, IN_DECLARATION, JAVA_5, false)

#define AS_ATTRIBUTE_KIND(name, places, since, repeats) ATTRIBUTE_##name,
typedef enum { ATTRIBUTE_LIST(AS_ATTRIBUTE_KIND) ATTRIBUTE_UNKNOWN } AttributeKind;
#undef AS_ATTRIBUTE_KIND

// Walks a table of attributes:
//     AttributeCursor cursor = attributes_begin(p, IN_FIELD);
//     while (attributes_next(p, &cursor)) { read the body of cursor.kind from p->in, or take it, or leave it }
//     return cursor.finished;
// A body that is read at all must be read to its end.
typedef struct {
    AttributeKind kind;
    Attribute body;
    AttributePlace place;
    uint32_t seen; // a bit per kind
    uint16_t remaining;
    bool finished; // false after the loop if the table was refused
} AttributeCursor;

AttributeCursor attributes_begin(Parser *p, AttributePlace place);
bool attributes_next(Parser *p, AttributeCursor *cursor);
