// java: 17
// flags: -XX:+UseBiasedLocking -XX:BiasedLockingStartupDelay=300
// query: SELECT count(*) FROM lock_events l JOIN objects o ON o.id = l.object_id WHERE o.class = 'DelayedBiasing' AND l.event = 'bias' => 1
/** Only the object that is made after the delay gets a bias. */
public class DelayedBiasing {
    synchronized void touch() {}

    public static void main(String[] args) throws InterruptedException {
        DelayedBiasing early = new DelayedBiasing();
        early.touch();
        Thread.sleep(350);
        early.touch();
        new DelayedBiasing().touch();
    }
}
