// Allocates under so many call stacks that the recorder's tree starts again several times.
public class Branches {
    static Object latest;

    static void left(int depth) {
        if (depth == 0) {
            latest = new int[4];
            return;
        }
        left(depth - 1);
        right(depth - 1);
    }

    static void right(int depth) {
        left(depth);
    }

    static void rare() {
        latest = new long[1000];
    }

    public static void main(String[] args) {
        for (int i = 0; i < 4; i++) {
            left(17);
            rare();
            left(16);
        }
    }
}
