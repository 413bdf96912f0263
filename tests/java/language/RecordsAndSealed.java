// Records and their generated methods, sealed hierarchies, enums with bodies, and instanceof patterns.
import java.lang.reflect.RecordComponent;
import java.util.*;

public class RecordsAndSealed {
    sealed interface Expr permits Num, Add, Neg, Open {}
    record Num(double value) implements Expr {}
    record Add(Expr left, Expr right) implements Expr {}
    record Neg(Expr of) implements Expr { Neg { Objects.requireNonNull(of, "of"); } }
    non-sealed interface Open extends Expr {}
    record Every(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {}
    record Pair<A extends Comparable<A>, B>(A first, List<? super B> rest, int... more) {}
    record Empty() {}
    enum Op implements Open {
        PLUS("+") { int apply(int a, int b) { return a + b; } },
        TIMES("*") { int apply(int a, int b) { return a * b; } },
        FIRST("fst");
        final String sign;
        Op(String sign) { this.sign = sign; }
        int apply(int a, int b) { return a; }
    }

    static double eval(Expr e) {
        if (e instanceof Num n) return n.value();
        if (e instanceof Add a && a.left() instanceof Num l && l.value() == 0) return eval(a.right());
        if (e instanceof Add a) return eval(a.left()) + eval(a.right());
        if (!(e instanceof Neg n)) return Double.NaN;
        return -eval(n.of());
    }
    static void p(Object... values) { System.out.println(Arrays.deepToString(values)); }

    public static void main(String[] args) throws Exception {
        Expr tree = new Add(new Num(0), new Neg(new Add(new Num(1.5), new Num(-1.5))));
        p(tree, eval(tree), eval(Op.PLUS), eval(null), tree.equals(new Add(new Num(0), ((Add) tree).right())));
        p(new Num(Double.NaN).equals(new Num(Double.NaN)), new Num(0.0).equals(new Num(-0.0)), new Empty(), new Empty().hashCode());
        Every every = new Every(true, (byte) -1, 'q', (short) -300, 1 << 30, -1L << 40, 0.25f, 1e-9, null);
        p(every, every.hashCode(), every.equals(null));
        p(new Pair<>("a", List.of(), 1).equals(new Pair<>("a", List.of(), 1)));
        try { new Neg(null); } catch (NullPointerException e) { p(e); }
        for (RecordComponent c : Pair.class.getRecordComponents()) p(c.getName(), c.getType(), c.getGenericType(), c.getAccessor());
        p(Pair.class.toGenericString(), Pair.class.isRecord(), Record.class.isRecord(), String.class.getRecordComponents());
        p(Empty.class.getRecordComponents(), Pair.class.getDeclaredConstructors()[0].getParameters());
        var field = Num.class.getDeclaredField("value");
        field.setAccessible(true);
        try { field.setDouble(new Num(1), 2); } catch (IllegalAccessException e) { p(e); }

        p(Expr.class.isSealed(), Expr.class.getPermittedSubclasses(), Open.class.isSealed(), Open.class.getPermittedSubclasses());
        EnumMap<Op, Integer> results = new EnumMap<>(Op.class);
        for (Op op : Op.values()) {
            results.put(op, op.apply(6, 7));
            p(op, op.sign, op.getClass(), op.getClass().isEnum(), op.getDeclaringClass(), op.compareTo(Op.TIMES));
        }
        p(results, EnumSet.complementOf(EnumSet.of(Op.TIMES)), Op.values() == Op.values(), Op.class.isSealed(), Op.class.getModifiers());
        try { Op.valueOf("MINUS"); } catch (IllegalArgumentException e) { p(e); }
        var constructor = Op.class.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        try { constructor.newInstance("X", 3, "x"); } catch (IllegalArgumentException e) { p(e); }
        record Local(Op op, Optional<Expr> e) {}
        p(new Local(Op.FIRST, Optional.of(new Num(2))), Local.class.getEnclosingMethod().getName(), Local.class.getModifiers());
    }
}

//> [Add[left=Num[value=0.0], right=Neg[of=Add[left=Num[value=1.5], right=Num[value=-1.5]]]], -0.0, NaN, NaN, true]
//> [true, false, Empty[], 0]
//> [Every[z=true, b=-1, c=q, s=-300, i=1073741824, j=-1099511627776, f=0.25, d=1.0E-9, text=null], -1246387601, false]
//> [false]
//> [java.lang.NullPointerException: of]
//> [first, interface java.lang.Comparable, A, public java.lang.Comparable RecordsAndSealed$Pair.first()]
//> [rest, interface java.util.List, java.util.List<? super B>, public java.util.List RecordsAndSealed$Pair.rest()]
//> [more, class [I, class [I, public int[] RecordsAndSealed$Pair.more()]
//> [static final record RecordsAndSealed$Pair<A extends java.lang.Comparable<A>,B>, true, false, null]
//> [[], [A first, java.util.List<? super B> rest, int... more]]
//> [java.lang.IllegalAccessException: Can not set final double field RecordsAndSealed$Num.value to (double)2.0]
//> [true, [class RecordsAndSealed$Num, class RecordsAndSealed$Add, class RecordsAndSealed$Neg, interface RecordsAndSealed$Open], false, null]
//> [PLUS, +, class RecordsAndSealed$Op$1, false, class RecordsAndSealed$Op, -1]
//> [TIMES, *, class RecordsAndSealed$Op$2, false, class RecordsAndSealed$Op, 0]
//> [FIRST, fst, class RecordsAndSealed$Op, true, class RecordsAndSealed$Op, 1]
//> [{PLUS=13, TIMES=42, FIRST=6}, [PLUS, FIRST], false, true, 16392]
//> [java.lang.IllegalArgumentException: No enum constant RecordsAndSealed.Op.MINUS]
//> [java.lang.IllegalArgumentException: Cannot reflectively create enum objects]
//> [Local[op=FIRST, e=Optional[Num[value=2.0]]], main, 24]
