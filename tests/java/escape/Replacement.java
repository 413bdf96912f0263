// flags: -XX:+DoEscapeAnalysis
// flags: -XX:+DoEscapeAnalysis -Xmx16m -XX:CollectEvery=997
// query: SELECT group_concat(name, ' ') FROM (SELECT substr(class, 13) name FROM sites WHERE class LIKE 'Replacement$%' GROUP BY 1 HAVING sum(eliminated) > 3000 ORDER BY 1) => Boxed Guarded Inner Narrow Open Outer Range Range$Cursor Tested Vector
// query: SELECT count(*) FROM sites WHERE method = 'Replacement.arrays' AND eliminated > 3000 => 2
// query: SELECT count(*) FROM objects WHERE class IN ('Replacement$Chained', 'Replacement$Leaked') => 10001
import java.util.Iterator;
import java.util.function.IntToLongFunction;

/** Objects that can live in the frame, and some that only seem to. */
public class Replacement {
    record Vector(double x, double y) {
        static Vector of(double x) { return new Vector(x, -x); }
        Vector plus(Vector other) { return new Vector(x + other.x, y + other.y); }
        Vector twice() { return plus(this); }
    }

    static class Narrow { boolean z; byte b; char c; short s; float f; long j; }
    static class Inner { int value; }
    static class Outer { final Inner inner = new Inner(); }
    static class Boxed { Object item; }
    static class Tested implements Cloneable {}
    static class Chained { int value; }
    static class Leaked { int value; }

    static class Open {
        int value;
        Open(int value) { this.value = value; }
        Open minus(Open other) { return new Open(value - other.value); }
    }

    static class Guarded {
        long total;

        synchronized long divide(int divisor) {
            try {
                return total += 100 / divisor;
            } catch (ArithmeticException e) {
                return -1;
            }
        }
    }

    record Range(int end) implements Iterable<Integer> {
        public Iterator<Integer> iterator() { return new Cursor(); }

        class Cursor implements Iterator<Integer> {
            int next;
            public boolean hasNext() { return next < end; }
            public Integer next() { return next++; }
        }
    }

    static final Open ORIGIN = new Open(3);
    static Object published;

    static long vectors(int i) { return (long) Vector.of(i).plus(Vector.of(2)).twice().x(); }

    static long narrow(int i) {
        Narrow n = new Narrow();
        if (i % 2 == 0) {
            n.z = true;
            n.b += i;
            n.c -= i;
            n.s += i * 99;
        } else {
            n.j = (long) (n.f = i) << 33;
        }
        return (n.z ? 1 : 0) + n.b + n.c + n.s + n.j;
    }

    static long nested(int i) {
        Outer outer = new Outer();
        for (int k = 0; k < 3; k++) outer.inner.value += i;
        return outer.inner.value;
    }

    static long boxed(int i) {
        Boxed box = new Boxed();
        box.item = "n" + i;
        published = new int[i % 7];
        return box.item.hashCode();
    }

    static long tested(int i) {
        Object first = new Tested(), second = new Tested(), same = first;
        return (first == same ? 1 : 0) + (first != second ? 2 : 0) + (first == null ? 4 : 0) + (first == published ? 8 : 0)
                + (first instanceof Cloneable ? 16 : 0) + (first instanceof String ? 32 : 0) + ((Tested) same != null ? i : 0);
    }

    static long arrays(int i) {
        long[] pair = {i, -2L * i};
        Object[] names = {"a", null};
        pair[1] += pair.length;
        return pair[0] * pair[1] + names[0].hashCode() + (names[1] == null ? 1 : 0);
    }

    static long guarded(int i) {
        Guarded guarded = new Guarded();
        return 7L * i + (i + guarded.divide(i % 3)) * guarded.divide(5);
    }

    static long iterated(int i) {
        long sum = 0;
        for (int k : new Range(i % 5)) sum += k;
        return sum;
    }

    static long distance(Open from, int i) { return from.minus(new Open(i)).value; }

    static long leaked(int i) {
        Leaked leaked = new Leaked();
        if (i == 4999) published = leaked;
        leaked.value = i;
        return published instanceof Leaked seen ? seen.value : 0;
    }

    static long chained() {
        long sum = 0;
        Chained previous = null;
        for (int i = 0; i <= 5000; i++) {
            Chained current = new Chained();
            current.value = i;
            if (previous != null) sum += current.value - previous.value;
            previous = current;
        }
        return sum;
    }

    static void show(String name, IntToLongFunction step) {
        long hash = 0;
        for (int i = 0; i < 5000; i++) hash = hash * 31 + step.applyAsLong(i);
        System.out.println(name + " " + hash);
    }

    public static void main(String[] args) {
        show("vectors", Replacement::vectors);
        show("narrow", Replacement::narrow);
        show("nested", Replacement::nested);
        show("boxed", Replacement::boxed);
        show("tested", Replacement::tested);
        show("arrays", Replacement::arrays);
        show("guarded", Replacement::guarded);
        show("iterated", Replacement::iterated);
        show("distance", i -> distance(ORIGIN, i));
        show("leaked", Replacement::leaked);
        System.out.println(chained());
    }
}

//> vectors 22697535906080136
//> narrow -999808197216880296
//> nested -4989134932989319860
//> boxed 7507704296839844292
//> tested -8814734486446652604
//> arrays -743315466145047344
//> guarded 9088840126031150278
//> iterated 7762226830458466816
//> distance -437050422340061252
//> leaked 4999
//> 5000
