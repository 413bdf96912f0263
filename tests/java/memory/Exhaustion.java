// Each way to run out of heap or direct memory, and that the program can carry on afterwards.
// flags: -Xmx10m -XX:MaxDirectMemorySize=1m
// flags: -Xms4m -Xmx10m -XX:MaxDirectMemorySize=1m --old-gen free-list
// query: SELECT max(direct) || ' ' || max(direct_capacity) FROM occupancy => 1048576 1048576
import java.nio.ByteBuffer;

public class Exhaustion {
    static Object held;

    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no error");
        } catch (OutOfMemoryError e) {
            held = null;
            System.out.println(e.getMessage());
        }
    }

    public static void main(String[] args) {
        attempt(() -> {
            while (true) held = new Object[] {held};
        });
        attempt(() -> held = new byte[5 << 20]);
        attempt(() -> held = new long[Integer.MAX_VALUE - 2]);
        attempt(() -> held = new byte[Integer.MAX_VALUE - 1]);
        attempt(() -> held = new int[4][1 << 20]);
        attempt(() -> {
            for (int i = 0; i < 5; i++) ByteBuffer.allocateDirect(1 << 20);
        });
        attempt(() -> {
            held = ByteBuffer.allocateDirect(1 << 20);
            ByteBuffer.allocateDirect(1);
        });
    }
}

//> Java heap space
//> no error
//> Java heap space
//> Requested array size exceeds VM limit
//> Java heap space
//> no error
//> Cannot reserve 1 bytes of direct buffer memory (allocated: 1048576, limit: 1048576)
