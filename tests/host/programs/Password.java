public class Password {
    public static void main(String[] args) {
        System.out.println("length " + System.console().readPassword("password: ").length);
    }
}
