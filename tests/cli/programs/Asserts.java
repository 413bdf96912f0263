public class Asserts {
    public static void main(String[] args) {
        System.out.println(Asserts.class.desiredAssertionStatus());
    }
}
