// query: SELECT class, escape_state FROM objects WHERE class LIKE 'ManyArguments$%' AND escape_state <> 'none' => ManyArguments$Late,arg
// query: SELECT escape_state FROM objects WHERE class = 'ManyArguments$Unpassed' => none
/** An object escapes as an argument also when it lies past the 64th slot of a call. */
public class ManyArguments {
    static final class Late {}

    static final class Unpassed {}

    static void take(long a0, long a1, long a2, long a3, long a4, long a5, long a6, long a7, long a8, long a9, long a10,
            long a11, long a12, long a13, long a14, long a15, long a16, long a17, long a18, long a19, long a20, long a21,
            long a22, long a23, long a24, long a25, long a26, long a27, long a28, long a29, long a30, long a31, long a32,
            Object late) {}

    public static void main(String[] args) {
        Object unpassed = new Unpassed();
        take(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            new Late());
    }
}
