// A stack deeper than the tree of stacks holds, and an allocation clock past 2^32.
// flags: -Xss256m -Xmx128m
// query: SELECT count(*), count(DISTINCT stack_id) FROM objects WHERE class = 'Extremes$Rung' => 400000,400000
// query: SELECT count(*), sum(fate = 'dead'), max(birth_bytes) > 1 << 32 FROM objects WHERE class = 'long[]' AND length = 131072 => 4200,4200,1
// query: SELECT lifetime_bytes BETWEEN 4200 * 1048592 AND 4201 * 1048592 FROM objects WHERE class = 'Extremes$Witness' => 1
public class Extremes {
    static final class Rung {}
    static final class Witness {}

    static int climb(int rungs) {
        if (rungs == 0) return 0;
        new Rung();
        return 1 + climb(rungs - 1);
    }

    static long churn() {
        Object witness = new Witness();
        long elements = 0;
        for (int i = 0; i < 4200; i++) elements += new long[131_072].length;
        return elements;
    }

    public static void main(String[] args) {
        System.out.println(climb(400_000));
        System.out.println(churn());
    }
}

//> 400000
//> 550502400
