// System.arraycopy: overlap, checked elements, and the text of each refusal.
public class ArrayCopies extends Outcome {
    static void copy(String label, Object from, int fromIndex, Object to, int toIndex, int count) {
        show(label, () -> { System.arraycopy(from, fromIndex, to, toIndex, count); return to; });
    }

    public static void main(String[] args) {
        long[] longs = {1, 2, 3, 4, 5};
        copy("up", longs, 0, longs, 1, 4);
        copy("down", longs, 2, longs, 0, 3);
        copy("nothing at the end", longs, 5, longs, 5, 0);
        copy("widening", new String[] {"a", "b"}, 0, new Object[3], 1, 2);
        copy("narrowing", new Object[] {"a", null}, 0, new String[2], 0, 2);
        String[] partial = new String[3];
        copy("bad element", new Object[] {"a", 1, "c"}, 0, partial, 0, 3);
        show("copied before it", () -> partial);
        copy("unrelated", new Integer[] {1}, 0, new String[1], 0, 1);
        copy("unrelated nulls", new Integer[1], 0, new String[1], 0, 1);
        copy("nested", new int[][] {{1}}, 0, new long[1][], 0, 1);
        copy("null", longs, 0, null, 0, 0);
        copy("source", "text", 0, longs, 0, 0);
        copy("destination", longs, 0, "text", 0, 0);
        copy("neither", "text", 0, "text", 0, 0);
        copy("primitives", longs, 0, new int[5], 0, 0);
        copy("into objects", longs, 0, partial, 0, 0);
        copy("from objects", partial, 0, longs, 0, 0);
        copy("source index", longs, -1, longs, 0, 1);
        copy("destination index", partial, 0, partial, -1, 1);
        copy("length", longs, 0, longs, 0, -1);
        copy("overflow", longs, Integer.MAX_VALUE, longs, 0, Integer.MAX_VALUE);
        copy("destination end", partial, 0, partial, 1, 3);
    }
}

//> up: [1, 1, 2, 3, 4]
//> down: [2, 3, 4, 3, 4]
//> nothing at the end: [2, 3, 4, 3, 4]
//> widening: [null, a, b]
//> narrowing: [a, null]
//> bad element: java.lang.ArrayStoreException: arraycopy: element type mismatch: can not cast one of the elements of java.lang.Object[] to the type of the destination array, java.lang.String
//> copied before it: [a, null, null]
//> unrelated: java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy java.lang.Integer[] into java.lang.String[]
//> unrelated nulls: [null]
//> nested: java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy [I[] into [J[]
//> null: java.lang.NullPointerException
//> source: java.lang.ArrayStoreException: arraycopy: source type java.lang.String is not an array
//> destination: java.lang.ArrayStoreException: arraycopy: destination type java.lang.String is not an array
//> neither: java.lang.ArrayStoreException: arraycopy: source type java.lang.String is not an array
//> primitives: java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy long[] into int[]
//> into objects: java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy long[] into object array[]
//> from objects: java.lang.ArrayStoreException: arraycopy: type mismatch: can not copy object array[] into long[]
//> source index: java.lang.ArrayIndexOutOfBoundsException: arraycopy: source index -1 out of bounds for long[5]
//> destination index: java.lang.ArrayIndexOutOfBoundsException: arraycopy: destination index -1 out of bounds for object array[3]
//> length: java.lang.ArrayIndexOutOfBoundsException: arraycopy: length -1 is negative
//> overflow: java.lang.ArrayIndexOutOfBoundsException: arraycopy: last source index 4294967294 out of bounds for long[5]
//> destination end: java.lang.ArrayIndexOutOfBoundsException: arraycopy: last destination index 4 out of bounds for object array[3]
