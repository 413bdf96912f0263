// With one carrier, a second thread gets to run only if the first has left it.
// java: 21 25
// flags: -Djdk.virtualThreadScheduler.parallelism=1 -Djdk.virtualThreadScheduler.maxPoolSize=1
import java.lang.reflect.Method;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

public class Pinning {
    static boolean letOtherRun;

    public static void block() {
        CountDownLatch ran = new CountDownLatch(1);
        Thread.startVirtualThread(ran::countDown);
        try {
            letOtherRun = ran.await(150, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    static class Initialized {
        static {
            block();
        }
    }

    static synchronized void blockInMethod() {
        block();
    }

    static void check(String name, Virtual.Task task) throws InterruptedException {
        Virtual.start(name, task).join();
        System.out.println(name + (letOtherRun ? " unmounts" : " pins"));
    }

    public static void main(String[] args) throws Exception {
        Method method = Pinning.class.getMethod("block");
        check("a plain call", Pinning::block);
        check("reflection", () -> method.invoke(null));
        check("a class initializer", Initialized::new);
        check("a synchronized method", Pinning::blockInMethod);
        check("a monitor that was left", () -> {
            synchronized (method) {
                letOtherRun = false;
            }
            block();
        });
    }
}

//> a plain call unmounts
//> reflection unmounts
//> a class initializer pins
//21> a synchronized method pins
//25> a synchronized method unmounts
//> a monitor that was left unmounts
