/** Says that it has started, and waits for input. */
public class Sleeper {
    public static void main(String[] args) throws Exception {
        System.out.println("started");
        System.in.read();
    }
}
