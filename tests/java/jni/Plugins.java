import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

// A library goes with its class loader, and a file that is none is an error to catch.
public class Plugins {
    public static class Plugin {
        static {
            Library.load("plugin");
        }
    }

    static void loadApart() throws Exception {
        URL folder = Library.file("plugin").getParentFile().toURI().toURL();
        Class.forName("Plugins$Plugin", true, new URLClassLoader(new URL[] {folder}, null));
    }

    public static void main(String[] args) throws Exception {
        loadApart();
        System.out.println(System.getProperty("plugin"));
        for (; System.getProperty("plugin").equals("loaded"); Thread.sleep(5)) System.gc();
        System.out.println(System.getProperty("plugin"));

        Path text = Files.writeString(Path.of("libtext.so"), "no library\n".repeat(100)).toRealPath();
        try {
            System.load(text.toString());
        } catch (UnsatisfiedLinkError e) {
            System.out.println(e.getMessage().startsWith(text + ": " + text + ": invalid ELF header"));
        }
    }
}

//> loaded
//> unloaded
//> true
