// flags: -Xmx64m --add-opens=java.base/java.io=ALL-UNNAMED
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.Arrays;

// Strings, arrays, references and memory as they pass between Java and C.
public class Contents {
    static native String[] spell(String text, int start);
    static native boolean[] doubled(boolean[] array);
    static native byte[] doubled(byte[] array);
    static native char[] doubled(char[] array);
    static native short[] doubled(short[] array);
    static native int[] doubled(int[] array);
    static native long[] doubled(long[] array);
    static native float[] doubled(float[] array);
    static native double[] doubled(double[] array);
    static native void commitThenAbort(int[] array);
    static native Object store(Object[] array, int index, Object value);
    static native void critical(byte[] array, Runnable task);
    static native void keep(Object strong, Object weak);
    static native Object kept(boolean isWeak);
    static native String inFrames(Runnable task);
    static native long increment(ByteBuffer buffer);
    static native ByteBuffer allocate(int size);
    static native long mallocLong(long value);
    static native long position(int descriptor);
    static native void copyDescriptor(FileDescriptor from, FileDescriptor to);

    static void show(String label, Library.Step step) { Library.show(label, step); }

    static ByteBuffer map(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, channel.size());
        }
    }

    // Once a library is loaded, the JDK's own natives work on shared memory too.
    static String useChannels(Path path) throws IOException {
        Pipe pipe = Pipe.open();
        try (Selector selector = Selector.open()) {
            pipe.source().configureBlocking(false).register(selector, SelectionKey.OP_READ);
            pipe.sink().write(new ByteBuffer[] {ByteBuffer.wrap(new byte[2]), allocate(3)});
            return selector.select() + " " + pipe.source().read(allocate(9)) + " " + Files.size(path) + " "
                + !Files.getFileStore(path).type().isEmpty();
        }
    }

    static Object field(Class<?> cls, String name, Object holder) throws Exception {
        java.lang.reflect.Field field = cls.getDeclaredField(name);
        field.setAccessible(true);
        return field.get(holder);
    }

    public static void main(String[] args) throws Exception {
        Path path = Files.writeString(Path.of("mapped"), "HAL");
        ByteBuffer early = ByteBuffer.allocateDirect(4).put(1, (byte) 7), mappedEarly = map(path);
        Library.load("contents");

        show("strings", () -> Arrays.stream(spell("a\0\u00e9\u20ac\ud83d\ude00", 1)).map(s -> s.chars().boxed().toList()).toList());
        show("past the end", () -> spell("ab", 1));
        show("arrays", () -> new Object[] {doubled(new boolean[] {true, true, false}), doubled(new byte[] {0, -1, -2}),
            doubled(new char[] {0, 'A', ' '}), doubled(new short[] {0, 300, 1}), doubled(new int[] {0, 70000, 1}),
            doubled(new long[] {0, 1L << 40, 1}), doubled(new float[] {0, .5f, 1}), doubled(new double[] {0, .25, 1})});
        show("short", () -> doubled(new int[2]));
        show("modes", () -> { int[] array = new int[2]; commitThenAbort(array); return array; });
        show("store", () -> store(new String[2], 1, "s"));
        show("store", () -> store(new String[2], 2, "s"));
        show("store", () -> store(new String[2][], 1, 3));
        show("critical", () -> { byte[] array = new byte[3]; critical(array, () -> array[1] = 9); return array; });

        keep(new StringBuilder("strong"), new StringBuilder("weak"));
        System.gc();
        show("kept", () -> kept(false) + " " + kept(true));
        Object held = new StringBuilder("held");
        keep(null, held);
        show("frames", () -> inFrames(System::gc) + " " + (kept(true) == held));

        ByteBuffer large = ByteBuffer.allocateDirect(17 << 20), own = allocate(100_000).put(70_000, (byte) 3);
        show("buffers", () -> increment(early) + " " + increment(own) + " " + increment(ByteBuffer.allocate(1)) + " "
            + increment(large.slice(16 << 20, 2)));
        show("changed", () -> early.getInt(0) + " " + own.getLong(69_999) + " " + large.getInt(16 << 20));
        show("copied", () -> ByteBuffer.allocateDirect(17 << 20).put(large).getInt(16 << 20));
        show("mapped", () -> increment(mappedEarly) + increment(map(path).slice(0, 1)) + " " + Files.readString(path) + " " + mappedEarly.get(0));
        show("channels", () -> useChannels(path));
        try (FileInputStream in = new FileInputStream("mapped")) {
            FileDescriptor copy = new FileDescriptor();
            copyDescriptor(in.getFD(), copy);
            show("descriptor", () -> (char) in.read() + " " + (char) new FileInputStream(copy).read());
            show("number", () -> position((int) field(FileDescriptor.class, "fd", in.getFD())));
        }
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field(sun.misc.Unsafe.class, "theUnsafe", null);
        long block = mallocLong(40);
        show("malloc", () -> unsafe.getAndAddLong(null, block, 2) + " " + unsafe.getLong(block));
        unsafe.freeMemory(block);
    }
}

//> strings: [[[97, 0, 233, 8364, 55357, 56832], [49, 52, 32, 49, 52], [97, 0, 233, 8364, 55357, 56832], [0, 233], [0, 233]]]
//> past the end: [java.lang.StringIndexOutOfBoundsException]
//> arrays: [[[true, false, true], [-1, -2, -3], [A,  , a], [300, 1, 301], [70000, 1, 70001], [1099511627776, 1, 1099511627777], [0.5, 1.0, 1.5], [0.25, 1.0, 1.25]]]
//> short: [java.lang.ArrayIndexOutOfBoundsException: Array region 1..3 out of bounds for length 2]
//> modes: [[1, 0]]
//> store: [s]
//> store: [java.lang.ArrayIndexOutOfBoundsException: Index 2 out of bounds for length 2]
//> store: [java.lang.ArrayStoreException: type mismatch: can not store java.lang.Integer to java.lang.String[1][]]
//> critical: [[5, 9, 6]]
//> kept: [strong null]
//> frames: [survivor true]
//> buffers: [4 100000 -1 2]
//> changed: [17301761 73184597768208641 16842752]
//> copied: [16842752]
//> mapped: [4 JBM 74]
//> channels: [1 5 3 true]
//> descriptor: [J B]
//> number: [2]
//> malloc: [40 42]
