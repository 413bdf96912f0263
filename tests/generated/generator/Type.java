/** The types that a generated program computes with. */
enum Type {
    INT("int", "count"),
    LONG("long", "wide"),
    DOUBLE("double", "real"),
    OBJECT("Object", "load"),
    NODE("Node", "next"),
    INTS("int[]", "ints"),
    OBJECTS("Object[]", "objects");

    /** How Java spells it, and the field of a Node that has it. */
    final String spelling, field;

    Type(String spelling, String field) {
        this.spelling = spelling;
        this.field = field;
    }

    boolean isReference() { return compareTo(OBJECT) >= 0; }
}
