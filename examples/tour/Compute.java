/** A method short enough to follow one bytecode at a time. */
public class Compute {
    static int compute() {
        int a = 1, b = 2;
        int c = (a + b) * 10;
        return c;
    }

    public static void main(String[] args) {
        System.out.println(compute());
    }
}
