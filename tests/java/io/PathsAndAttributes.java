// flags:
// flags: -XX:CollectEvery=500
import java.nio.file.*;
import java.nio.file.attribute.*;
import java.time.Instant;
import java.util.prefs.Preferences;
import java.util.stream.Stream;

public class PathsAndAttributes {
    public static void main(String[] args) throws Exception {
        Path folder = Path.of("top/inner"), file = folder.resolve("file");
        Files.createDirectories(folder);
        Files.writeString(file, "text");
        Show.value("exists", () -> Files.createFile(file));
        Show.value("missing", () -> Files.size(Path.of("missing")));
        Show.outcome("not empty", () -> Files.delete(folder));
        Show.value("not a folder", () -> Files.list(file));

        Path link = Files.createSymbolicLink(Path.of("top/link"), Path.of("inner/file"));
        Show.value("link", () -> Files.readSymbolicLink(link) + " " + Files.isSameFile(link, file) + " " + link.toRealPath().endsWith(file));
        Show.value("hard links", () -> Files.getAttribute(Files.createLink(Path.of("top/hard"), file), "unix:nlink"));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2001-02-03T04:05:06.123456789Z")));
        Path copy = Files.copy(file, Path.of("top/copy"), StandardCopyOption.COPY_ATTRIBUTES);
        Show.value("copy", () -> Files.readString(copy) + " " + PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)));
        Show.value("time", () -> Files.getLastModifiedTime(file));
        Show.value("before 1970", () -> Files.getLastModifiedTime(Files.setLastModifiedTime(copy, FileTime.fromMillis(-5000))));
        Show.value("from /proc", () -> Files.readString(Files.copy(Path.of("/proc/sys/kernel/ostype"), Path.of("top/type"))).trim());

        UserPrincipal owner = Files.getOwner(file);
        Show.value("owner", () -> Files.getOwner(Files.setOwner(copy, owner)).equals(owner));
        Show.value("nobody", () -> file.getFileSystem().getUserPrincipalLookupService().lookupPrincipalByName("no-such-user"));
        Show.value("store", () -> Files.getFileStore(Path.of("/proc/self")).type() + " " + (Files.getFileStore(file).getTotalSpace() > 0));

        try (SecureDirectoryStream<Path> top = (SecureDirectoryStream<Path>) Files.newDirectoryStream(Path.of("top"))) {
            top.move(Path.of("copy"), top, Path.of("moved"));
            top.deleteFile(Path.of("type"));
        }
        try (Stream<Path> all = Files.walk(Path.of("top"))) { Show.value("walk", () -> all.sorted().toList()); }

        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Files.createFile(folder.resolve("new"));
            WatchEvent<?> event = watcher.take().pollEvents().get(0);
            Show.value("watched", () -> event.kind() + " " + event.context());
        }

        System.setProperty("java.util.prefs.userRoot", "prefs");
        Preferences node = Preferences.userRoot().node("test");
        node.put("key", "value");
        node.flush();
        Show.value("preferences", () -> Files.readString(Path.of("prefs/.java/.userPrefs/test/prefs.xml")).contains("key=\"key\""));
        Show.value("image", () -> Files.size(Path.of(java.net.URI.create("jrt:/java.base/java/lang/Object.class"))) > 1000);
    }
}

//> exists: java.nio.file.FileAlreadyExistsException: top/inner/file
//> missing: java.nio.file.NoSuchFileException: missing
//> not empty: java.nio.file.DirectoryNotEmptyException: top/inner
//> not a folder: java.nio.file.NotDirectoryException: top/inner/file
//> link: inner/file true true
//> hard links: 2
//> copy: text rw-r-----
//> time: 2001-02-03T04:05:06.123456789Z
//> before 1970: 1969-12-31T23:59:55Z
//> from /proc: Linux
//> owner: true
//> nobody: java.nio.file.attribute.UserPrincipalNotFoundException
//> store: proc true
//> walk: [top, top/hard, top/inner, top/inner/file, top/link, top/moved]
//> watched: ENTRY_CREATE new
//> preferences: true
//> image: true
