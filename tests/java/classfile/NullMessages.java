import java.util.List;

public class NullMessages {
    static NullMessages none;
    static int[] indexes = {0};
    NullMessages next;
    long wide;
    Object[][] grid = new Object[1][];

    static NullMessages nothing(String a, StringBuilder b, Object[] c, long d, List<?> e) {
        return null;
    }

    static void parameter(long first, int[] second) {
        second[0]++;
    }

    static void overwritten(String text) {
        text = null;
        text.length();
    }

    static void overwrittenLater(NullMessages node) {
        for (;;) node = node.next;
    }

    static void inHandler(String text) {
        text = null;
        try {
            throw new IllegalStateException();
        } catch (IllegalStateException e) {
            text.length();
        }
    }

    static void counted(Object[] items, int i) {
        i++;
        items[i].hashCode();
    }

    void own() {
        next.wide = 1;
    }

    static void show(Runnable action) {
        try {
            action.run();
        } catch (NullPointerException e) {
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] args) {
        NullMessages chain = new NullMessages(), last = chain;
        for (int i = 0; i < 6; i++) last = last.next = new NullMessages();
        show(() -> parameter(0, null));
        show(() -> overwritten(""));
        show(() -> overwrittenLater(chain));
        show(() -> inHandler(""));
        show(() -> counted(new Object[2], 0));
        show(() -> new NullMessages().own());
        show(() -> none.own());
        show(() -> chain.next.next.next.next.next.next.next.wide++);
        show(() -> nothing("", null, null, 0, null).own());
        show(() -> System.out.println(chain.grid[indexes[0]].length));
        show(() -> chain.grid[args.length * 2][0] = "");
        show(() -> chain.grid["".length()][0].toString());
        show(() -> (args.length == 0 ? none : chain).own());
        show(() -> ((StringBuilder) (Object) none).append("x"));
        show(() -> ((byte[]) null).clone());
        show(() -> ((boolean[]) null)[0] = true);
        show(() -> new NullMessages[] {null}[0].own());
        show(() -> ((List<?>) null).size());
        show(() -> {
            synchronized (none) {
            }
        });
        show(() -> {
            RuntimeException missing = null;
            throw missing;
        });
        show(() -> {
            throw new NullPointerException();
        });
    }
}

//> Cannot load from int array because "second" is null
//> Cannot invoke "String.length()" because "text" is null
//> Cannot read field "next" because "node" is null
//> Cannot invoke "String.length()" because "text" is null
//> Cannot invoke "Object.hashCode()" because "items[i]" is null
//> Cannot assign field "wide" because "this.next" is null
//> Cannot invoke "NullMessages.own()" because "NullMessages.none" is null
//> Cannot read field "wide" because "next.next.next.next.next" is null
//> Cannot invoke "NullMessages.own()" because the return value of "NullMessages.nothing(String, StringBuilder, Object[], long, java.util.List)" is null
//> Cannot read the array length because "chain.grid[NullMessages.indexes[0]]" is null
//> Cannot store to object array because "chain.grid[...]" is null
//> Cannot load from object array because "chain.grid[String.length()]" is null
//> Cannot invoke "NullMessages.own()"
//> Cannot invoke "java.lang.StringBuilder.append(String)" because "NullMessages.none" is null
//> Cannot invoke "[B.clone()" because "null" is null
//> Cannot store to byte/boolean array because "null" is null
//> Cannot invoke "NullMessages.own()" because "<array>[0]" is null
//> Cannot invoke "java.util.List.size()" because "null" is null
//> Cannot enter synchronized block because "NullMessages.none" is null
//> Cannot throw exception because "missing" is null
//> null
