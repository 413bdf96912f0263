import java.lang.ref.WeakReference;

/** The string pool holds ordinary heap objects, and does not keep them alive. */
public class Pool {
    static String build(String start, String end) {
        return new StringBuilder(start).append(end).toString();
    }

    public static void main(String[] args) {
        String literal = "tenure", built = build("ten", "ure");
        System.out.println("built == literal:          " + (built == literal));
        System.out.println("built.intern() == literal: " + (built.intern() == literal));

        String first = build("never a ", "literal");
        System.out.println("first.intern() == first:   " + (first.intern() == first));
        WeakReference<String> pooled = new WeakReference<>(first);
        first = null;
        System.gc();
        System.out.println("after System.gc():         " + pooled.get());
    }
}
