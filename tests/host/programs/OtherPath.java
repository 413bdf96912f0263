/** Starts a program with a PATH on which it is not. */
public class OtherPath {
    public static void main(String[] args) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(args).inheritIO();
        builder.environment().put("PATH", "/nowhere");
        System.exit(builder.start().waitFor());
    }
}
