import java.util.ArrayList;
import java.util.List;

/** The random body of one method. Its blocks have locals of their own, so slots are reused for other types. */
final class Statements {
    private static final int EXPRESSION_DEPTH = 3, BLOCK_DEPTH = 3;

    private final Dice dice;
    private final Expressions expressions;
    private final StringBuilder text = new StringBuilder();
    private Type result;
    private int names, loops, indent = 1;

    Statements(Dice dice, List<Program.Method> methods) {
        this.dice = dice;
        expressions = new Expressions(dice, methods);
    }

    String method(Program.Method method) {
        result = method.result();
        List<String> parameters = new ArrayList<>();
        for (Type type : method.parameters()) parameters.add(type.spelling + " " + declare(type, true));
        String modifiers = dice.among("", "private ", "final ", "synchronized ");
        line("%s%s %s(%s) {", modifiers, result.spelling, method.name(), String.join(", ", parameters));
        indent++;
        line("if (--fuel < 0) return %s;", expressions.of(result, 0));
        for (int left = 4 + dice.below(6); left > 0; left--) statement(BLOCK_DEPTH);
        line("return %s;", value(result));
        indent--;
        line("}");
        return text.toString();
    }

    private void line(String format, Object... arguments) {
        text.append("    ".repeat(indent)).append(format.formatted(arguments)).append('\n');
    }

    private String value(Type type) { return expressions.of(type, dice.below(EXPRESSION_DEPTH + 1)); }

    private String condition() { return expressions.condition(dice.below(2)); }

    private String declare(Type type, boolean isAssignable) {
        String name = "v" + names++;
        expressions.locals.add(new Expressions.Local(name, type, isAssignable));
        return name;
    }

    private void leaveScope(int kept) { expressions.locals.subList(kept, expressions.locals.size()).clear(); }

    private void block(int depth) {
        int kept = expressions.locals.size();
        indent++;
        for (int left = 1 + dice.below(4); left > 0; left--) statement(depth - 1);
        indent--;
        leaveScope(kept);
    }

    private void statement(int depth) {
        if (depth > 0 && dice.oneIn(3)) {
            compound(depth);
            return;
        }
        Type type = dice.type();
        switch (dice.below(12)) {
            case 0, 1, 2, 3 -> {
                String value = value(type);
                line("%s %s = %s;", type.spelling, declare(type, true), value);
            }
            case 4, 5, 6 -> line("%s;", expressions.assignment(type, dice.below(EXPRESSION_DEPTH)));
            case 7, 8 -> line("see(%s);", value(type));
            case 9 -> line("if (%s) %s;", condition(), jump());
            case 10 -> line("System.arraycopy(%s, 0, %s, 1, 1);", value(Type.OBJECTS), value(Type.OBJECTS));
            default -> line(dice.among("publish(%s);", "borrow(%s);", "pause(%s);"), value(Type.OBJECT));
        }
    }

    private String jump() {
        if (loops > 0 && dice.oneIn(2)) return dice.among("break", "continue");
        return dice.oneIn(2) ? "return " + value(result) : "throw new Carrier(%s)".formatted(value(Type.OBJECT));
    }

    private void compound(int depth) {
        switch (dice.below(8)) {
            case 0, 1 -> choice(depth);
            case 2, 3 -> loop(depth);
            case 4 -> cases(depth);
            case 5 -> {
                line("synchronized (%s) {", dice.oneIn(3) ? "Node.class" : value(Type.NODE));
                block(depth);
            }
            default -> attempt(depth);
        }
        line("}");
    }

    private void choice(int depth) {
        line("if (%s) {", condition());
        block(depth);
        if (dice.oneIn(2)) return;
        line("} else {");
        block(depth);
    }

    private void loop(int depth) {
        int kept = expressions.locals.size();
        if (dice.oneIn(4)) {
            String array = value(Type.OBJECTS);
            line("for (Object %s : %s) {", declare(Type.OBJECT, true), array);
        } else {
            String head = dice.among("for (int %1$s = 0; %1$s < %2$d; %1$s++) {", "for (int %1$s = %2$d; %1$s > 0; %1$s -= 2) {");
            line(head, declare(Type.INT, false), 1 + dice.below(4));
        }
        loops++;
        block(depth);
        loops--;
        leaveScope(kept);
    }

    private void cases(int depth) {
        int spacing = dice.oneIn(2) ? 1 : 1000; // for both of the switch instructions
        line("switch ((%s & 3) * %d) {", value(Type.INT), spacing);
        for (int label = 0; label < 3; label++) {
            line("case %d: {", label * spacing);
            block(depth - 1);
            line(dice.oneIn(3) ? "}" : "} break;");
        }
    }

    private void attempt(int depth) {
        line("try {");
        block(depth);
        boolean catches = !dice.oneIn(4);
        if (catches) {
            int kept = expressions.locals.size();
            String caught = "e" + names++;
            line("} catch (%s %s) {", dice.among("RuntimeException", "RuntimeException", "Carrier"), caught);
            line("    Object %s = caught(%s);", declare(Type.OBJECT, true), caught);
            block(depth);
            leaveScope(kept);
        }
        if (catches && !dice.oneIn(3)) return;
        line("} finally {");
        block(1);
    }
}
