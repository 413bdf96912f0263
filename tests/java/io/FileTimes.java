// flags: --clock virtual --start-time 2001-02-03T04:05:06Z
import java.io.File;
import java.io.FileOutputStream;
import java.nio.file.Files;

/** Under --start-time, the times of files follow Java's clock, however far its sleeps take it from the real one. */
public class FileTimes {
    private static boolean isFresh(File file, long notBefore) {
        long time = file.lastModified();
        return time > notBefore - 100 && time <= System.currentTimeMillis();
    }

    public static void main(String[] args) throws Exception {
        File folder = Files.createTempDirectory(new File(".").toPath(), "times").toFile();
        File early = new File(folder, "early"), late = new File(folder, "late");
        early.createNewFile();
        Thread.sleep(10_000);
        long start = System.currentTimeMillis();
        try (FileOutputStream out = new FileOutputStream(late)) {
            Show.value("new file", () -> isFresh(late, start));
            Show.value("its folder", () -> isFresh(folder, start));
            Show.value("older file", () -> isFresh(early, start));
            long created = late.lastModified();
            Thread.sleep(10_000);
            Show.value("unchanged by a sleep", () -> late.lastModified() == created);
            out.write(1);
            Show.value("changed by a write", () -> late.lastModified() - created > 5_000);
        }
        long beforeChild = System.currentTimeMillis();
        new ProcessBuilder("sh", "-c", "echo > early").directory(folder).start().waitFor();
        Show.value("written by a child", () -> isFresh(early, beforeChild));
        Show.value("assigned", () -> early.setLastModified(start) && early.lastModified() == start);
    }
}

//> new file: true
//> its folder: true
//> older file: false
//> unchanged by a sleep: true
//> changed by a write: true
//> written by a child: true
//> assigned: true
