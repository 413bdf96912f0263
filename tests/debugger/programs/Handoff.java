// Fails when the cleaner gets in between the test and the use.
public class Handoff {
    static class Job {
        String name = "print";
    }

    static Job current = new Job();

    static void clean() {
        current = null; // the cause
    }

    public static void main(String[] args) throws InterruptedException {
        Thread cleaner = new Thread(Handoff::clean, "cleaner");
        cleaner.start();
        if (current != null) System.out.println(current.name); // fails
        cleaner.join();
    }
}
