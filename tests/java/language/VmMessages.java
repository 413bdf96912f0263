// The text of exceptions that the VM itself makes: helpful NullPointerException messages, casts, bounds and others.
import java.util.ArrayList;
import java.util.List;

public class VmMessages {
    static class Node {
        Node next; long weight; int[] data; Node[][] grid = new Node[2][2];
        Node find(String key, int[] hint, double limit) { return null; }
        private int secret() { return 1; }
        int ownField() { return next.next.secret(); }
        Object copy() throws CloneNotSupportedException { return clone(); }
        static native int missing(long a, String b);
    }
    static Node root;
    static Object nothing() { return null; }
    static int parameter(long skip, String text) { return text.length(); }
    interface Act { Object run() throws Throwable; }
    static void t(Act a) {
        try { System.out.println("no exception: " + a.run()); } catch (Throwable e) { System.out.println(e); }
    }

    public static void main(String[] args) {
        Node n = new Node();
        t(() -> root.weight);
        t(() -> n.next.weight = 4L);
        t(() -> n.data.length);
        t(() -> n.data[0]);
        t(() -> n.data[1] = 2);
        t(() -> n.grid[1][0].next);
        t(() -> { int i = 1; return n.grid[i][i].grid; });
        t(() -> n.find("k", null, 0).find("k", null, 1));
        t(() -> n.next.secret());
        t(() -> n.ownField());
        t(() -> parameter(1, null));
        t(() -> ((List<?>) nothing()).add(null));
        t(() -> (int) (Integer) nothing());
        t(() -> { synchronized (n.next) { return 1; } });
        t(() -> { throw (Error) nothing(); });
        t(() -> { byte[] b = null; return b[0]; });
        t(() -> { double[] d = null; return d[0] = 1; });
        t(() -> { for (Object o : (Iterable<?>) nothing()) return o; return 0; });
        t(() -> (args.length > 0 ? n : root).next);
        t(() -> ((String) null).isEmpty());
        t(() -> { throw new NullPointerException(); });
        t(() -> { System.arraycopy(null, 0, args, 0, 0); return 0; });

        t(() -> (String) (Object) 1);
        t(() -> (Node) (Object) "s");
        t(() -> (Runnable) (Object) n);
        t(() -> (Act) (Object) n);
        t(() -> (long[]) (Object) new int[0]);
        t(() -> (String[]) new ArrayList<String>().toArray());
        t(() -> (List<?>) (Object) n.grid);
        t(() -> (java.sql.Date) new java.util.Date(0));
        t(() -> n.grid[2]);
        t(() -> (new char[0])[Integer.MIN_VALUE] = 'x');
        t(() -> 1L % args.length);
        t(() -> n.copy());
        t(() -> { n.wait(); return 0; });
        t(() -> { synchronized (n) { n.wait(-1); } return 0; });
        t(() -> { Thread.sleep(-1); return 0; });
        t(() -> Node.missing(1, ""));
        t(() -> Class.forName("no.such.Thing"));
        t(() -> Class.forName("java/lang/String"));
        t(() -> new long[Integer.MAX_VALUE]);
    }
}

//> java.lang.NullPointerException: Cannot read field "weight" because "VmMessages.root" is null
//> java.lang.NullPointerException: Cannot assign field "weight" because "n.next" is null
//> java.lang.NullPointerException: Cannot read the array length because "n.data" is null
//> java.lang.NullPointerException: Cannot load from int array because "n.data" is null
//> java.lang.NullPointerException: Cannot store to int array because "n.data" is null
//> java.lang.NullPointerException: Cannot read field "next" because "n.grid[1][0]" is null
//> java.lang.NullPointerException: Cannot read field "grid" because "n.grid[i][i]" is null
//> java.lang.NullPointerException: Cannot invoke "VmMessages$Node.find(String, int[], double)" because the return value of "VmMessages$Node.find(String, int[], double)" is null
//> java.lang.NullPointerException: Cannot invoke "VmMessages$Node.secret()" because "n.next" is null
//> java.lang.NullPointerException: Cannot read field "next" because "this.next" is null
//> java.lang.NullPointerException: Cannot invoke "String.length()" because "text" is null
//> java.lang.NullPointerException: Cannot invoke "java.util.List.add(Object)" because the return value of "VmMessages.nothing()" is null
//> java.lang.NullPointerException: Cannot invoke "java.lang.Integer.intValue()" because the return value of "VmMessages.nothing()" is null
//> java.lang.NullPointerException: Cannot enter synchronized block because "n.next" is null
//> java.lang.NullPointerException: Cannot throw exception because the return value of "VmMessages.nothing()" is null
//> java.lang.NullPointerException: Cannot load from byte/boolean array because "b" is null
//> java.lang.NullPointerException: Cannot store to double array because "d" is null
//> java.lang.NullPointerException: Cannot invoke "java.lang.Iterable.iterator()" because the return value of "VmMessages.nothing()" is null
//> java.lang.NullPointerException: Cannot read field "next"
//> java.lang.NullPointerException: Cannot invoke "String.isEmpty()" because "null" is null
//> java.lang.NullPointerException
//> java.lang.NullPointerException
//> java.lang.ClassCastException: class java.lang.Integer cannot be cast to class java.lang.String (java.lang.Integer and java.lang.String are in module java.base of loader 'bootstrap')
//> java.lang.ClassCastException: class java.lang.String cannot be cast to class VmMessages$Node (java.lang.String is in module java.base of loader 'bootstrap'; VmMessages$Node is in unnamed module of loader 'app')
//> java.lang.ClassCastException: class VmMessages$Node cannot be cast to class java.lang.Runnable (VmMessages$Node is in unnamed module of loader 'app'; java.lang.Runnable is in module java.base of loader 'bootstrap')
//> java.lang.ClassCastException: class VmMessages$Node cannot be cast to class VmMessages$Act (VmMessages$Node and VmMessages$Act are in unnamed module of loader 'app')
//> java.lang.ClassCastException: class [I cannot be cast to class [J ([I and [J are in module java.base of loader 'bootstrap')
//> java.lang.ClassCastException: class [Ljava.lang.Object; cannot be cast to class [Ljava.lang.String; ([Ljava.lang.Object; and [Ljava.lang.String; are in module java.base of loader 'bootstrap')
//> java.lang.ClassCastException: class [[LVmMessages$Node; cannot be cast to class java.util.List ([[LVmMessages$Node; is in unnamed module of loader 'app'; java.util.List is in module java.base of loader 'bootstrap')
//> java.lang.ClassCastException: class java.util.Date cannot be cast to class java.sql.Date (java.util.Date is in module java.base of loader 'bootstrap'; java.sql.Date is in module java.sql of loader 'platform')
//> java.lang.ArrayIndexOutOfBoundsException: Index 2 out of bounds for length 2
//> java.lang.ArrayIndexOutOfBoundsException: Index -2147483648 out of bounds for length 0
//> java.lang.ArithmeticException: / by zero
//> java.lang.CloneNotSupportedException: VmMessages$Node
//> java.lang.IllegalMonitorStateException: current thread is not owner
//> java.lang.IllegalArgumentException: timeout value is negative
//> java.lang.IllegalArgumentException: timeout value is negative
//> java.lang.UnsatisfiedLinkError: 'int VmMessages$Node.missing(long, java.lang.String)'
//> java.lang.ClassNotFoundException: no.such.Thing
//> java.lang.ClassNotFoundException: java/lang/String
//> java.lang.OutOfMemoryError: Requested array size exceeds VM limit
