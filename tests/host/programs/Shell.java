/** Runs a script on this process's streams, between two lines of its own. With a second argument, closes stdout early. */
public class Shell {
    public static void main(String[] args) throws Exception {
        System.out.println("before");
        Process child = new ProcessBuilder("sh", "-c", args[0]).inheritIO().start();
        if (args.length > 1) {
            System.out.close();
            new java.io.File(args[1]).createNewFile();
        }
        child.waitFor();
        System.out.println("after");
    }
}
