// A full collection ends the bias of an object that nobody holds, and keeps that of one that is held.
// java: 17
// flags: -XX:+UseBiasedLocking
// query: SELECT group_concat(to_state, ' ') FROM lock_events WHERE object_id = (SELECT id FROM objects WHERE class = 'BiasAfterGc$Idle') => biased biasable biased
// query: SELECT group_concat(to_state, ' ') FROM lock_events WHERE object_id = (SELECT id FROM objects WHERE class = 'BiasAfterGc$Held') => biased
public class BiasAfterGc {
    static class Idle {}

    static class Held {}

    public static void main(String[] args) {
        Object idle = new Idle();
        synchronized (new Held()) {
            synchronized (idle) {}
            System.gc();
            synchronized (idle) {}
        }
    }
}
