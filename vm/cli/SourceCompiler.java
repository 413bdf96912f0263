import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * SOURCE FOLDER ENCODING [javac options]: compiles one source file into a subfolder, and prints "subfolder/MainClass".
 * The subfolder is named for the classes in it, so the same program always runs with the same class path.
 */
public class SourceCompiler {
    /** A source that, as under `java`, may have any file name and start with a #! line. */
    private static class Source extends SimpleJavaFileObject {
        private final Path path;
        private final String text;

        Source(Path path, Charset charset) throws IOException {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
            text = Files.readString(path, charset).replaceFirst("\\A\uFEFF?(#!.*)?", "");
        }

        @Override
        public String getName() {
            return path.toString();
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private static boolean failed;

    public static void main(String[] args) throws Exception {
        List<String> options = new ArrayList<>(List.of(args).subList(3, args.length));
        options.addAll(List.of("-g", "-proc:none", "-Xdiags:verbose"));
        Path scratch = Files.createTempDirectory(Path.of(args[1]), "compiling");
        Charset charset = charsetNamed(args[2]);
        try {
            String main = compile(new Source(Path.of(args[0]), charset), options, scratch);
            if (!failed) System.out.print(publish(scratch).toAbsolutePath().resolve(main));
        } catch (CharacterCodingException misread) {
            fail("error: " + args[0] + " is not " + charset + " text; name its encoding, as in -Dfile.encoding=ISO-8859-1");
        } catch (IllegalArgumentException badOption) {
            fail(badOption.getMessage());
        } finally {
            delete(scratch);
        }
        System.out.flush();
        System.exit(failed ? 1 : 0);
    }

    /** The class library too takes a file.encoding that it does not know for UTF-8. */
    private static Charset charsetNamed(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            return StandardCharsets.UTF_8;
        }
    }

    private static void fail(Object message) {
        System.err.println(message);
        failed = true;
    }

    private static void report(Diagnostic<? extends JavaFileObject> diagnostic) {
        if (diagnostic.getKind() == Diagnostic.Kind.ERROR) fail(diagnostic);
        else System.err.println(diagnostic);
    }

    /** Returns the name of the file's first class. */
    private static String compile(Source source, List<String> options, Path output) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        JavacTask task = (JavacTask) compiler.getTask(
                null, files, SourceCompiler::report, options, null, List.of(source));
        CompilationUnitTree unit = task.parse().iterator().next();
        String prefix = unit.getPackageName() == null ? "" : unit.getPackageName() + ".";
        String main = unit.getTypeDecls().stream()
                .filter(ClassTree.class::isInstance)
                .map(type -> prefix + ((ClassTree) type).getSimpleName())
                .findFirst()
                .orElse(null);
        if (!failed && main == null) fail("error: no class is declared in " + source.getName());
        if (!failed) task.generate();
        return main;
    }

    private static Path publish(Path scratch) throws Exception {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) digest.update(Files.readAllBytes(file));
        }
        Path target = scratch.resolveSibling(HexFormat.of().formatHex(digest.digest(), 0, 12));
        // File by file, so that a run in progress never misses a class and a folder that was cleaned up is restored.
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path published = target.resolve(scratch.relativize(file));
                Files.createDirectories(published.getParent());
                if (!Files.exists(published)) Files.move(file, published, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return target;
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }
}
