// Multi-dimensional arrays, array subtyping, store checks, and System.arraycopy's checks and partial copies.
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.Arrays;

public class ArrayStores {
    interface Act { Object run() throws Throwable; }
    static void t(String label, Act a) {
        try { System.out.println(label + " = " + Arrays.deepToString(new Object[] {a.run()})); }
        catch (Throwable e) { System.out.println(label + " ! " + e); }
    }
    static Object copy(Object from, int at, Object to, int pos, int n) { System.arraycopy(from, at, to, pos, n); return to; }

    public static void main(String[] args) {
        int minus = -3;
        t("full", () -> new long[2][1][3]);
        t("partial", () -> new String[2][2][]);
        t("zero in the middle", () -> new byte[2][0][5]);
        t("negative after zero", () -> new int[0][minus]);
        t("negative", () -> new Object[minus]);
        t("rows are distinct", () -> { int[][] m = new int[2][2]; m[0][1] = 9; return m; });
        t("clone is shallow", () -> { char[][] m = {{'a'}, {'b'}}, c = m.clone(); c[0][0] = 'z'; c[1] = null; return m; });
        t("255 dimensions", () -> Array.newInstance(int.class, new int[255]).getClass().getName().length());
        t("sign extension", () -> {
            byte[] b = {(byte) 200}; char[] c = {(char) -1}; short[] s = {(short) 40000};
            return new int[] {b[0], c[0], s[0]};
        });

        Object[] samples = {new int[0], new int[0][], new long[0][][], new String[0], new Integer[0][], new Runnable[0], new Object[0]};
        for (Object o : samples) {
            Class<?> c = o.getClass();
            System.out.println(c.getName() + " " + c.getSimpleName() + " " + c.getModifiers() + " " + c.getSuperclass()
                + Arrays.toString(c.getInterfaces()) + (o instanceof Object[]) + (o instanceof Cloneable[])
                + (o instanceof Serializable[]) + (o instanceof Comparable[]) + (o instanceof Number[][]) + (o instanceof Object[][]));
        }
        Object[][] targets = {new Number[1], new Comparable<?>[1], new Cloneable[1], new Object[1][], new int[1][], new CharSequence[1][]};
        Object[] values = {null, 5, "s", new int[] {1}, new String[] {"x"}, new int[][] {{2}}};
        for (Object[] target : targets)
            for (Object v : values) t("store into " + target.getClass().getSimpleName(), () -> target[0] = v);
        t("bounds before type", () -> targets[0][1] = "s");

        int[] ints = {0, 1, 2, 3, 4, 5};
        t("overlap up", () -> copy(ints, 0, ints, 2, 4));
        t("overlap down", () -> copy(ints, 3, ints, 1, 3));
        t("empty at the end", () -> copy(ints, 6, ints, 6, 0));
        t("past the source", () -> copy(ints, 4, new int[9], 0, 3));
        t("overflowing end", () -> copy(ints, 2, ints, 2, Integer.MAX_VALUE));
        t("negative position", () -> copy(samples, 0, samples, -1, 1));
        t("negative length", () -> copy(ints, 0, ints, 0, -1));
        t("int to long", () -> copy(ints, 0, new long[6], 0, 0));
        t("boolean to byte", () -> copy(new boolean[1], 0, new byte[1], 0, 1));
        t("int to Object", () -> copy(ints, 0, new Object[6], 0, 1));
        t("not an array", () -> copy("abc", 0, ints, 0, 1));
        String[] names = {"-", "-", "-", "-"};
        t("mixed source", () -> copy(new Object[] {"a", null, 3, "d"}, 0, names, 0, 4));
        t("copied up to the failure", () -> names);
    }
}

//> full = [[[[0, 0, 0]], [[0, 0, 0]]]]
//> partial = [[[null, null], [null, null]]]
//> zero in the middle = [[[], []]]
//> negative after zero ! java.lang.NegativeArraySizeException: -3
//> negative ! java.lang.NegativeArraySizeException: -3
//> rows are distinct = [[[0, 9], [0, 0]]]
//> clone is shallow = [[[z], [b]]]
//> 255 dimensions = [256]
//> sign extension = [[-56, 65535, -25536]]
//> [I int[] 1041 class java.lang.Object[interface java.lang.Cloneable, interface java.io.Serializable]falsefalsefalsefalsefalsefalse
//> [[I int[][] 1041 class java.lang.Object[interface java.lang.Cloneable, interface java.io.Serializable]truetruetruefalsefalsefalse
//> [[[J long[][][] 1041 class java.lang.Object[interface java.lang.Cloneable, interface java.io.Serializable]truetruetruefalsefalsetrue
//> [Ljava.lang.String; String[] 1041 class java.lang.Object[interface java.lang.Cloneable, interface java.io.Serializable]truefalsetruetruefalsefalse
//> [[Ljava.lang.Integer; Integer[][] 1041 class java.lang.Object[interface java.lang.Cloneable, interface java.io.Serializable]truetruetruefalsetruetrue
//> [Ljava.lang.Runnable; Runnable[] 1041 class java.lang.Object[interface java.lang.Cloneable, interface java.io.Serializable]truefalsefalsefalsefalsefalse
//> [Ljava.lang.Object; Object[] 1041 class java.lang.Object[interface java.lang.Cloneable, interface java.io.Serializable]truefalsefalsefalsefalsefalse
//> store into Number[] = [null]
//> store into Number[] = [5]
//> store into Number[] ! java.lang.ArrayStoreException: java.lang.String
//> store into Number[] ! java.lang.ArrayStoreException: [I
//> store into Number[] ! java.lang.ArrayStoreException: [Ljava.lang.String;
//> store into Number[] ! java.lang.ArrayStoreException: [[I
//> store into Comparable[] = [null]
//> store into Comparable[] = [5]
//> store into Comparable[] = [s]
//> store into Comparable[] ! java.lang.ArrayStoreException: [I
//> store into Comparable[] ! java.lang.ArrayStoreException: [Ljava.lang.String;
//> store into Comparable[] ! java.lang.ArrayStoreException: [[I
//> store into Cloneable[] = [null]
//> store into Cloneable[] ! java.lang.ArrayStoreException: java.lang.Integer
//> store into Cloneable[] ! java.lang.ArrayStoreException: java.lang.String
//> store into Cloneable[] = [[1]]
//> store into Cloneable[] = [[x]]
//> store into Cloneable[] = [[[2]]]
//> store into Object[][] = [null]
//> store into Object[][] ! java.lang.ArrayStoreException: java.lang.Integer
//> store into Object[][] ! java.lang.ArrayStoreException: java.lang.String
//> store into Object[][] ! java.lang.ArrayStoreException: [I
//> store into Object[][] = [[x]]
//> store into Object[][] = [[[2]]]
//> store into int[][] = [null]
//> store into int[][] ! java.lang.ArrayStoreException: java.lang.Integer
//> store into int[][] ! java.lang.ArrayStoreException: java.lang.String
//> store into int[][] = [[1]]
//> store into int[][] ! java.lang.ArrayStoreException: [Ljava.lang.String;
//> store into int[][] ! java.lang.ArrayStoreException: [[I
//> store into CharSequence[][] = [null]
//> store into CharSequence[][] ! java.lang.ArrayStoreException: java.lang.Integer
//> store into CharSequence[][] ! java.lang.ArrayStoreException: java.lang.String
//> store into CharSequence[][] ! java.lang.ArrayStoreException: [I
//> store into CharSequence[][] = [[x]]
//> store into CharSequence[][] ! java.lang.ArrayStoreException: [[I
//> bounds before type ! java.lang.ArrayIndexOutOfBoundsException: Index 1 out of bounds for length 1
//> overlap up = [[0, 1, 0, 1, 2, 3]]
//> overlap down = [[0, 1, 2, 3, 2, 3]]
//> empty at the end = [[0, 1, 2, 3, 2, 3]]
//> past the source ! java.lang.ArrayIndexOutOfBoundsException: arraycopy: last source index 7 out of bounds for int[6]
//> overflowing end ! java.lang.ArrayIndexOutOfBoundsException: arraycopy: last source index 2147483649 out of bounds for int[6]
//> negative position ! java.lang.ArrayIndexOutOfBoundsException: arraycopy: destination index -1 out of bounds for object array[7]
//> negative length ! java.lang.ArrayIndexOutOfBoundsException: arraycopy: length -1 is negative
//> int to long ! java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy int[] into long[]
//> boolean to byte ! java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy boolean[] into byte[]
//> int to Object ! java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy int[] into object array[]
//> not an array ! java.lang.ArrayStoreException: arraycopy: source type java.lang.String is not an array
//> mixed source ! java.lang.ArrayStoreException: arraycopy: element type mismatch: can not cast one of the elements of java.lang.Object[] to the type of the destination array, java.lang.String
//> copied up to the failure = [[a, null, -, -]]
