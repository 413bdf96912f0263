import java.util.ArrayList;
import java.util.List;

/** Random expressions. They assign and throw in mid-course, while earlier operands wait on the stack. */
final class Expressions {
    record Local(String name, Type type, boolean isAssignable) {}

    /** Those in scope. */
    final List<Local> locals = new ArrayList<>();

    private final Dice dice;
    private final List<Program.Method> methods;

    Expressions(Dice dice, List<Program.Method> methods) {
        this.dice = dice;
        this.methods = methods;
    }

    String of(Type type, int depth) {
        if (depth <= 0) return dice.oneIn(5) ? fresh(type) : local(type, false, fresh(type));
        int less = depth - 1 - dice.below(2);
        return switch (dice.below(13)) {
            case 0 -> "(%s ? %s : %s)".formatted(condition(less), of(type, less), of(type, less));
            case 1, 2 -> "(%s)".formatted(assignment(type, less));
            case 3 -> call(methods.get(type.ordinal()), less);
            case 4 -> place(type, less);
            case 5 -> overwritten(type, less);
            default -> operation(type, less);
        };
    }

    String call(Program.Method method, int depth) {
        List<String> arguments = method.parameters().stream().map(type -> of(type, depth)).toList();
        return "%s(%s)".formatted(method.name(), String.join(", ", arguments));
    }

    String assignment(Type type, int depth) {
        String operator = type.isReference() ? "=" : dice.among("=", "=", "+=", "-=", "*=");
        return "%s %s %s".formatted(place(type, depth), operator, of(type, depth));
    }

    String condition(int depth) {
        String order = dice.among("<", "<=", "==", "!=", ">=", ">"), same = dice.among("==", "!=");
        return switch (dice.below(depth > 0 ? 8 : 7)) {
            case 0 -> "%s %s null".formatted(of(dice.referenceType(), depth), same);
            case 1 -> "(Object) %s %s %s".formatted(of(Type.OBJECT, depth), same, of(dice.referenceType(), depth));
            case 2 -> "(Object) %s instanceof %s".formatted(of(Type.OBJECT, depth), dice.referenceType().spelling);
            case 3 -> "%s %s %s".formatted(of(Type.LONG, depth), order, of(Type.LONG, depth));
            case 4 -> "%s %s %s".formatted(of(Type.DOUBLE, depth), order, of(Type.DOUBLE, depth));
            case 5, 6 -> "%s %s %s".formatted(of(Type.INT, depth), order, of(Type.INT, depth));
            default -> "(%s %s %s)".formatted(condition(depth - 1), dice.among("&&", "||"), condition(depth - 1));
        };
    }

    /** A local's value from before a statement assigns to it. Only a switch expression holds statements. */
    private String overwritten(Type type, int depth) {
        String variable = local(type, true, "home." + type.field);
        String statement = "switch (0) { default -> { %s = %s; yield 0; } }".formatted(variable, operation(type, depth));
        return "first(%s, %s)".formatted(variable, statement);
    }

    private String local(Type type, boolean toAssign, String otherwise) {
        List<Local> fitting = locals.stream().filter(l -> l.type == type && (l.isAssignable || !toAssign)).toList();
        return fitting.isEmpty() ? otherwise : dice.among(fitting).name;
    }

    private String place(Type type, int depth) {
        int kind = dice.below(8);
        if (kind == 0) return "home." + type.field;
        if (kind == 1) return "%s.%s".formatted(of(Type.NODE, depth), type.field);
        if (kind < 4 && type == Type.INT) return "(%s)[%s]".formatted(of(Type.INTS, depth), index(depth));
        if (kind < 4 && type == Type.OBJECT) return "(%s)[%s]".formatted(of(Type.OBJECTS, depth), index(depth));
        return local(type, true, "home." + type.field);
    }

    private String index(int depth) { return "%s & %d".formatted(of(Type.INT, depth), dice.oneIn(10) ? 3 : 1); }

    private String fresh(Type type) {
        return switch (type) {
            case INT -> dice.among("0", "1", "(-1)", "2", "7", "33", "200", "40000", "Integer.MIN_VALUE", "0x7fffffff");
            case LONG -> dice.among("0L", "1L", "(-1L)", "65L", "(1L << 40)", "Long.MIN_VALUE");
            case DOUBLE -> dice.among("0.0", "(-0.0)", "1.0", "0.3", "(-2.5)", "1e300", "Double.NaN");
            case OBJECT -> dice.among("new Object()", "((Object) null)", "((Object) \"constant\")", "((Object) home)");
            case NODE -> dice.among("new Node(null)", "new Twig(null)", "home");
            case INTS -> "(new int[2])";
            case OBJECTS -> "(new Object[3])";
        };
    }

    private String operation(Type type, int depth) {
        return switch (type) {
            case INT -> dice.oneIn(2) ? arithmetic(type, depth) : integer(depth);
            case LONG, DOUBLE -> dice.oneIn(3) ? conversion(type, depth) : arithmetic(type, depth);
            case OBJECT -> object(depth);
            case NODE -> node(depth);
            case INTS -> dice.oneIn(2)
                ? "(new int[] {%s, %s})".formatted(of(Type.INT, depth), of(Type.INT, depth))
                : "(new int[%s %% 3 + %d])".formatted(of(Type.INT, depth), dice.oneIn(6) ? 1 : 4);
            case OBJECTS -> objects(depth);
        };
    }

    private String arithmetic(Type type, int depth) {
        String operator = type == Type.DOUBLE
            ? dice.among("+", "-", "*", "/", "%")
            : dice.among("+", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>");
        return "(%s %s %s)".formatted(of(type, depth), operator, of(type, depth));
    }

    private String conversion(Type type, int depth) {
        String narrowing = dice.among("", "", "(byte) ", "(char) ", "(short) ", "(float) ", "- ");
        return "((%s) %s%s)".formatted(type.spelling, narrowing, of(Type.values()[dice.below(3)], depth));
    }

    private String integer(int depth) {
        return switch (dice.below(5)) {
            case 0 -> conversion(Type.INT, depth);
            case 1 -> "(%s++)".formatted(place(Type.INT, depth));
            case 2 -> "(--%s)".formatted(place(Type.INT, depth));
            case 3 -> "%s.length".formatted(of(dice.oneIn(2) ? Type.INTS : Type.OBJECTS, depth));
            default -> "%s.weigh(%s)".formatted(of(Type.NODE, depth), of(Type.OBJECT, depth));
        };
    }

    private String object(int depth) {
        return switch (dice.below(4)) {
            case 0 -> "%s.swap(%s)".formatted(of(Type.NODE, depth), of(Type.OBJECT, depth));
            case 1 -> "((Source) %s).take()".formatted(of(Type.NODE, depth));
            default -> "((Object) %s)".formatted(of(dice.referenceType(), depth));
        };
    }

    private String node(int depth) {
        return switch (dice.below(12)) {
            case 0 -> "((Node) %s)".formatted(of(Type.OBJECT, depth));
            case 1, 2 -> "%s.copy()".formatted(of(Type.NODE, depth));
            default -> "new %s(%s)".formatted(dice.among("Node", "Twig"), of(Type.OBJECT, depth));
        };
    }

    private String objects(int depth) {
        return switch (dice.below(8)) {
            case 0 -> "((Object[]) new Node[2][2])";
            case 1, 2 -> "%s.clone()".formatted(of(Type.OBJECTS, depth));
            default -> "(new Object[] {%s, %s})".formatted(of(Type.OBJECT, depth), of(Type.OBJECT, depth));
        };
    }
}
