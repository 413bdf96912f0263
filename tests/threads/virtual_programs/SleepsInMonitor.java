/** Virtual threads sleep in a monitor each, and then one sleeps in a class initializer. */
public class SleepsInMonitor {
    static void pause(int millis) {
        try {
            Thread.sleep(millis); // the pause
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static class Slow {
        static {
            pause(30);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 4; i++) {
            Thread.startVirtualThread(() -> {
                pause(5);
                synchronized (new Object()) {
                    pause(20);
                }
            }).join();
        }
        Thread.startVirtualThread(Slow::new).join();
    }
}
