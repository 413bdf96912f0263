// Makes a new buffer for each message. Repaired, it reuses one.
public class Churn {
    static byte[] newBuffer() {
        return new byte[4096]; // the fault
    }

    public static void main(String[] args) {
        boolean repaired = args.length > 0;
        byte[] buffer = newBuffer();
        for (int i = 0; i < 5000; i++) {
            if (!repaired) buffer = newBuffer();
            buffer[i % buffer.length]++;
        }
    }
}
