import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Generate FOLDER FIRST COUNT: writes a program for each seed, and a Main that runs them in turn. */
public class Generate {
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectories(Path.of(args[0]));
        long first = Long.parseLong(args[1]), count = Long.parseLong(args[2]);
        StringBuilder calls = new StringBuilder();
        for (long seed = first; seed < first + count; seed++) {
            Files.writeString(folder.resolve("Seed" + seed + ".java"), new Program(seed).text());
            calls.append("        Seed%d.main(args);\n".formatted(seed));
        }
        Files.writeString(folder.resolve("Main.java"), """
            public class Main {
                public static void main(String[] args) throws InterruptedException {
            %s    }
            }
            """.formatted(calls));
    }
}
