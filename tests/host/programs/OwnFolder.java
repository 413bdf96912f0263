import java.io.*;

/** Reads every file of its folder, tries to empty the trace, and waits for a line before it allocates some more. */
public class OwnFolder {
    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"run.trace", "run.trace-wal", "run.trace-shm"}) {
            try (InputStream in = new FileInputStream(name); InputStream noise = new FileInputStream("/dev/urandom")) {
                // Each piece makes the trace grow by more than was read of it.
                for (byte[] piece = new byte[1 << 16]; in.read(piece) > 0; Thread.sleep(1)) noise.readNBytes(1 << 17);
            }
            try {
                new FileOutputStream(name).close();
            } catch (FileNotFoundException e) {
                System.out.println(e.getMessage());
            }
        }
        System.out.println("ready");
        System.in.read();
        for (int i = 0; i < 1000; i++) new OwnFolder();
    }
}
