// java: 21 25
import java.util.concurrent.locks.LockSupport;

/** What the programs of this suite share. */
class Virtual {
    interface Task {
        void run() throws Exception;
    }

    static Thread start(String name, Task task) {
        return Thread.ofVirtual().name(name).start(() -> {
            try {
                task.run();
            } catch (Exception e) {
                System.out.println(name + ": " + e);
            }
        });
    }

    static Thread await(Thread thread, Thread.State state) {
        while (thread.getState() != state) LockSupport.parkNanos(200_000);
        return thread;
    }
}
