import java.nio.ByteBuffer;

// Takes a new direct buffer for each request, and no collection comes to free them. Repaired, it reuses one.
public class Buffers {
    public static void main(String[] args) {
        ByteBuffer buffer = null;
        for (int request = 0; request < 200; request++) {
            if (args.length == 0 || buffer == null) buffer = ByteBuffer.allocateDirect(64 * 1024); // the fault
            buffer.putLong(0, Contention.work());
        }
    }
}
