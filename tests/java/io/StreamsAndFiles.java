// flags:
// flags: -XX:CollectEvery=500
// stdin: typed
import java.io.*;
import java.util.Arrays;

public class StreamsAndFiles {
    public static void main(String[] args) throws Exception {
        Show.value("stdin", () -> new BufferedReader(new InputStreamReader(System.in)).readLine());
        Show.value("console", System::console);
        File file = new File("na\u00efve \ud83d\ude00.txt");
        Show.value("missing", () -> new FileInputStream("missing"));
        Show.value("folder", () -> new FileInputStream("."));
        Show.value("created", () -> file.createNewFile() + " " + file.createNewFile());
        Show.value("in no folder", () -> new File("no/file").createNewFile());
        Show.value("listed", () -> Arrays.asList(new File(".").list()).contains(file.getName()) + " " + file.list());

        try (FileOutputStream out = new FileOutputStream(file)) {
            out.write('a');
            out.write("-bcdef-".getBytes(), 1, 5);
            out.getFD().sync();
            Show.outcome("bounds", () -> out.write(new byte[2], 1, 2));
            Show.outcome("negative", () -> out.write(new byte[2], -1, 1));
        }
        try (OutputStream out = new FileOutputStream(file, true)) { out.write('g'); }
        FileInputStream in = new FileInputStream(file);
        Show.value("read", () -> in.available() + " " + in.read() + " " + in.skip(2) + " " + new String(in.readAllBytes()));
        Show.value("at the end", () -> in.read() + " " + in.read(new byte[0]) + " " + in.skip(5) + " " + in.available());
        in.close();
        Show.value("closed", in::read);

        try (RandomAccessFile random = new RandomAccessFile(file, "rwd")) {
            random.seek(10);
            random.writeInt(7);
            Show.value("grown", random::length);
            random.setLength(3);
            Show.value("cut", () -> random.length() + " " + random.getFilePointer());
        }
        Show.outcome("read-only", () -> new RandomAccessFile(file, "r").write(1));
        Show.outcome("full disk", () -> new FileOutputStream("/dev/full").write(1));

        Show.value("time", () -> file.setLastModified(1_234_567_890_123L) + " " + file.lastModified());
        Show.value("executable", () -> file.canExecute() + " " + file.setExecutable(true) + " " + file.canExecute());
        Show.value("moved", () -> new File("a/b").mkdirs() + " " + file.renameTo(new File("a/b/c")) + " " + file.exists());
        int start = new File("").getCanonicalPath().length();
        for (String path : new String[] {"a/./b/../b/c", "a/x/../y/.", "a/b/c/d/..", "x/y/../../a"})
            Show.value(path, () -> new File(path).getCanonicalPath().substring(start));
        Show.value("deleted", () -> new File("a/b").delete() + " " + new File("a/b/c").delete() + " " + new File("a/b").delete());
        Show.value("space", () -> new File(".").getTotalSpace() >= new File(".").getUsableSpace() && new File(".").getFreeSpace() > 0);
    }
}

//> stdin: typed
//> console: null
//> missing: java.io.FileNotFoundException: missing (No such file or directory)
//> folder: java.io.FileNotFoundException: . (Is a directory)
//> created: true false
//> in no folder: java.io.IOException: No such file or directory
//> listed: true null
//> bounds: java.lang.IndexOutOfBoundsException
//> negative: java.lang.IndexOutOfBoundsException
//> read: 7 97 2 defg
//> at the end: -1 0 5 0
//> closed: java.io.IOException: Stream Closed
//> grown: 14
//> cut: 3 3
//> read-only: java.io.IOException: Bad file descriptor
//> full disk: java.io.IOException: No space left on device
//> time: true 1234567890123
//> executable: false true true
//> moved: true true false
//> a/./b/../b/c: /a/b/c
//> a/x/../y/.: /a/y
//> a/b/c/d/..: /a/b/c
//> x/y/../../a: /a
//> deleted: false true true
//> space: true
