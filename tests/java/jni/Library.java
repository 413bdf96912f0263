import java.io.File;

class Library {
    // The folder's NAME_library.c is compiled next to its classes.
    static File file(String name) {
        return new File(System.getProperty("java.class.path").split(":")[0], "lib" + name + ".so");
    }

    static void load(String name) { System.load(file(name).getAbsolutePath()); }

    interface Step { Object run() throws Throwable; }

    static void show(String label, Step step) {
        Object result;
        try {
            result = step.run();
        } catch (Throwable e) {
            result = e;
        }
        System.out.println(label + ": " + java.util.Arrays.deepToString(new Object[] {result}));
    }
}
