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
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * SOURCE FOLDER ENCODING [javac options]: compiles one source file into a subfolder, and prints "class path/MainClass".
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

    /** Whether the launcher takes other classes, and resources, from the tree of folders that the source lies in. */
    private static final boolean USES_SOURCE_TREE = Runtime.version().feature() >= 22;

    private static boolean failed;

    public static void main(String[] args) throws Exception {
        List<String> options = new ArrayList<>(List.of(args).subList(3, args.length));
        options.addAll(List.of("-g", "-proc:none", "-Xdiags:verbose", "-Xprefer:source"));
        Path scratch = Files.createTempDirectory(Path.of(args[1]), "compiling");
        Charset charset = charsetNamed(args[2]);
        try {
            Source source = new Source(Path.of(args[0]), charset);
            Path tree = USES_SOURCE_TREE ? treeOf(source) : null;
            String main = compile(source, tree, charset, options, scratch);
            if (!failed) System.out.print(publish(scratch).toAbsolutePath() + (tree == null ? "" : ":" + tree) + "/" + main);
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

    /** The folder in which the source's package starts, or null if its folders are not named for its package. */
    private static Path treeOf(Source source) throws IOException {
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, diagnostic -> {}, List.of("-proc:none"), null, List.of(source));
        Object name = task.parse().iterator().next().getPackageName();
        Path folder = source.path.toAbsolutePath().normalize().getParent();
        if (name == null) return folder;
        Path packageFolders = Path.of(name.toString().replace('.', '/'));
        if (!folder.endsWith(packageFolders)) return null;
        for (int i = 0; i < packageFolders.getNameCount(); i++) folder = folder.getParent();
        return folder;
    }

    private static boolean hasMain(JavacTask task, String name) {
        var type = task.getElements().getTypeElement(name);
        return type != null && ElementFilter.methodsIn(task.getElements().getAllMembers(type)).stream()
                .anyMatch(method -> method.getSimpleName().contentEquals("main"));
    }

    /** Returns the name of the main class: the file's first, or where `java` allows it, the one named as the file is. */
    private static String compile(Source source, Path tree, Charset charset, List<String> options, Path output)
            throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, charset);
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, tree == null ? List.of() : List.of(tree));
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
        String namesake = prefix + source.path.getFileName().toString().replaceFirst("\\.java$", "");
        if (!failed && USES_SOURCE_TREE && !hasMain(task, main) && hasMain(task, namesake)) main = namesake;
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
